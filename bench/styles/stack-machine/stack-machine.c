// A stack machine counts Collatz steps.
#include <stdio.h>
#include <stdlib.h>

typedef enum { PUSH, LOAD, STORE, ADD, MULTIPLY, DIVIDE, REMAINDER, LESS, JUMP_IF_ZERO, JUMP, HALT } Code;
typedef struct { Code code; long operand; } Instruction;
typedef struct { long stack[16], variables[2], top, next; } Machine;

static void push(Machine *m, long value) { m->stack[m->top++] = value; }
static long pop(Machine *m) { return m->stack[--m->top]; }

static void run(const Instruction *program, Machine *m) {
    for (;;) {
        Instruction i = program[m->next++];
        long right;
        switch (i.code) {
        case PUSH: push(m, i.operand); break;
        case LOAD: push(m, m->variables[i.operand]); break;
        case STORE: m->variables[i.operand] = pop(m); break;
        case ADD: right = pop(m); push(m, pop(m) + right); break;
        case MULTIPLY: right = pop(m); push(m, pop(m) * right); break;
        case DIVIDE: right = pop(m); push(m, pop(m) / right); break;
        case REMAINDER: right = pop(m); push(m, pop(m) % right); break;
        case LESS: right = pop(m); push(m, pop(m) < right); break;
        case JUMP_IF_ZERO: if (pop(m) == 0) m->next = i.operand; break;
        case JUMP: m->next = i.operand; break;
        case HALT: return;
        }
    }
}

static const Instruction collatz[] = {
    {PUSH, 1}, {LOAD, 0}, {LESS}, {JUMP_IF_ZERO, 24}, {LOAD, 1}, {PUSH, 1}, {ADD}, {STORE, 1}, {LOAD, 0}, {PUSH, 2},
    {REMAINDER}, {JUMP_IF_ZERO, 19}, {LOAD, 0}, {PUSH, 3}, {MULTIPLY}, {PUSH, 1}, {ADD}, {STORE, 0}, {JUMP, 0},
    {LOAD, 0}, {PUSH, 2}, {DIVIDE}, {STORE, 0}, {JUMP, 0}, {HALT}};

int main(void) {
    long limit;
    if (scanf("%ld", &limit) != 1) return 1;
    Machine machine = {0};
    for (long start = 1; start <= limit; start++) {
        machine.variables[0] = start;
        machine.next = 0;
        run(collatz, &machine);
    }
    printf("%ld\n", machine.variables[1]);
}

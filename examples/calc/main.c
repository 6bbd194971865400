// calc's command line, and the stack machine that runs what it compiles.
#include <inttypes.h>
#include <stdlib.h>

#include "Stack.h"
#include "calc.h"

static _Noreturn void stop(const char *reason) {
  fprintf(stderr, "calc: %s\n", reason);
  exit(PG_EXIT_INPUT);
}

static int64_t read_number(void) {
  char line[64];
  char *end = line;
  int64_t number = fgets(line, sizeof line, stdin) ? strtoll(line, &end, 10) : 0;
  if (end == line) {
    stop("expected a number on standard input");
  }
  return number;
}

static int64_t calculate(const char *name, int64_t left, int64_t right) {
  int64_t result = 0;
  if (strcmp(name, "div") == 0) {
    if (right == 0 || (left == INT64_MIN && right == -1)) {
      stop(right == 0 ? "division by zero" : "overflow");
    }
    return left / right;
  }
  if (strcmp(name, "add") == 0   ? __builtin_add_overflow(left, right, &result)
      : strcmp(name, "sub") == 0 ? __builtin_sub_overflow(left, right, &result)
                                 : __builtin_mul_overflow(left, right, &result)) {
    stop("overflow");
  }
  return result;
}

// Returns the new top of the stack.
static int64_t *execute(Stack_Instruction instruction, int64_t *top) {
  switch (pg_node(instruction)->tag) {
  case Stack_Push_TAG:
    top[1] = Stack_Push_n(instruction);
    return top + 1;
  case Stack_Copy_TAG:
    top[1] = top[-Stack_Copy_depth(instruction)];
    return top + 1;
  case Stack_Slide_TAG:
    top[-1] = top[0];
    return top - 1;
  default:
    break;
  }
  const char *name = Stack_Operate_name(instruction)->text;
  if (strcmp(name, "read") == 0) {
    top[1] = read_number();
    return top + 1;
  }
  if (strcmp(name, "print") == 0) {
    printf("%" PRId64 "\n", *top);
    return top;
  }
  top[-1] = calculate(name, top[-1], top[0]);
  return top - 1;
}

static int64_t run(PgContext *context, Stack_Code code) {
  const PgList *instructions = Stack_Code_instructions(code);
  int64_t *top = pg_allocate(&context->arena, (size_t)(instructions->count + 1) * sizeof *top);
  for (int64_t i = 0; i < instructions->count; i++) {
    top = execute(instructions->items[i].pointer, top);
  }
  return *top;
}

static int calc(PgContext *context, int argc, char **argv) {
  PgDriver *driver = pg_driver(context, &calc_compiler);
  int next = 1;
  PgFlagResult flag = PG_FLAG_TAKEN;
  while (next < argc && (flag = pg_driver_flag(driver, argc, argv, &next)) == PG_FLAG_TAKEN) {
    next++;
  }
  if (flag == PG_FLAG_UNKNOWN && next + 3 == argc && strcmp(argv[next], "--pass") == 0) {
    return pg_run_pass_on_file(driver, argv[next + 1], argv[next + 2]);
  }
  if (flag != PG_FLAG_UNKNOWN || next + 1 != argc) {
    fprintf(stderr, "usage: calc [FLAG]... EXPRESSION\n       calc [FLAG]... --pass PASS FILE\n%s",
            pg_driver_help);
    return PG_EXIT_USAGE;
  }
  context->user = pg_add_file(&context->diagnostics, "expression", argv[next], strlen(argv[next]));
  Stack_Code code = (Stack_Code)pg_run_pipeline(driver, &pipeline_calc, NULL);
  if (!code) {
    return PG_EXIT_INPUT;
  }
  printf("%" PRId64 "\n", run(context, code));
  pg_driver_report(driver);
  return 0;
}

int main(int argc, char **argv) {
  PgContext *context = pg_context_create();
  int status = calc(context, argc, argv);
  pg_context_destroy(context);
  return status;
}

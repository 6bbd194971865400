// Starts a Cortex-M, and stops it.
#include "board.h"

enum { HOST_EXIT = 0x20, APPLICATION_EXIT = 0x20026, GUARD_BITS = 15, EXCEPTION_FRAME_BYTES = 128 };

static const uint32_t coprocessor_access = 0xE000ED88;
static const uint32_t protection_control = 0xE000ED94;
static const uint32_t protection_base = 0xE000ED9C;
static const uint32_t protection_size = 0xE000EDA0;

// The linker's script places these.
extern char clef_stack_bottom[], clef_stack_top[];
extern char clef_data_image[], clef_data_start[], clef_thread_block[], clef_data_end[], clef_bss_end[];

int64_t clef_main(void);
void _set_tls(void *block); // NOLINT(bugprone-reserved-identifier): picolibc's name

static volatile bool is_asking_host;

void board_ask_host(uint32_t operation, const void *arguments) {
  is_asking_host = true;
  __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xAB"
                   :
                   : "r"(operation), "r"(arguments)
                   : "r0", "r1", "memory");
  is_asking_host = false;
}

static _Noreturn void halt(void) {
  for (;;) {
    __asm__ volatile("wfi");
  }
}

void clef_exit(int64_t status) {
  board_ask_host(HOST_EXIT, (uint32_t[]){APPLICATION_EXIT, (uint32_t)status});
  halt();
}

int64_t clef_argument_count(void) { return 0; }

ClefArray *clef_argument(int64_t index) {
  (void)index;
  clef_fail(NULL, "a microcontroller's program has no arguments");
}

__attribute__((used)) static _Noreturn void explain_fault(uintptr_t stack) {
  if (is_asking_host) {
    halt();
  }
  clef_fail(NULL, stack < (uintptr_t)clef_stack_bottom + EXCEPTION_FRAME_BYTES
                      ? "stack exhausted: the recursion is too deep, or never ends"
                      : "the processor met a fault: a pointer may have a wrong address");
}

// The stack may be what is at fault, and the program will not go on, so this starts it afresh.
__attribute__((naked)) static void on_fault(void) {
  __asm__("mov r0, sp\n ldr r1, =clef_stack_top\n mov sp, r1\n bl explain_fault");
}

// Some boards ignore a write below their memory. Where there is a protection unit, it makes that a fault.
static void guard_stack(void) {
#if __ARM_ARCH == 7
  enum { SELECTS_REGION = 1 << 4, ENABLED = 1, KEEPS_DEFAULT_MAP = 4 };
  uint32_t bottom = (uint32_t)(uintptr_t)clef_stack_bottom >> GUARD_BITS << GUARD_BITS;
  *board_register(protection_base) = (bottom - (1U << GUARD_BITS)) | SELECTS_REGION;
  *board_register(protection_size) = (GUARD_BITS - 1) << 1 | ENABLED;
  *board_register(protection_control) = KEEPS_DEFAULT_MAP | ENABLED;
#endif
}

// Apart from its caller, so that no floating-point register is touched before they are switched on.
__attribute__((noinline)) static _Noreturn void run(void) {
  __builtin_memcpy(clef_data_start, clef_data_image, (uintptr_t)clef_data_end - (uintptr_t)clef_data_start);
  __builtin_memset(clef_data_end, 0, (uintptr_t)clef_bss_end - (uintptr_t)clef_data_end);
  _set_tls(clef_thread_block);
  board_open_console();
  clef_exit(clef_main());
}

void clef_reset(void) {
#ifdef __ARM_FP
  enum { FLOATING_POINT = 0xF << 20 };
  *board_register(coprocessor_access) |= FLOATING_POINT;
#endif
  guard_stack();
  __asm__ volatile("dsb\n isb" : : : "memory");
  run();
}

__attribute__((used, section(".vectors"))) static const struct {
  char *stack;
  void (*reset)(void);
  void (*faults[5])(void);
  void (*unused[8])(void);
  void (*tick)(void);
} vectors = {
    clef_stack_top, clef_reset, {on_fault, on_fault, on_fault, on_fault, on_fault}, {0}, board_count_wrap};

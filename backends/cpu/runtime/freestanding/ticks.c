// Time, counted in cycles of the platform's clock by the SysTick timer. It starts when it is first asked.
#include "board.h"

enum { PERIOD = 1 << 24, ENABLED = 1, INTERRUPTS = 2, ON_PROCESSOR_CLOCK = 4, NANO = 1000000000 };

static const uint32_t tick_control = 0xE000E010;
static const uint32_t tick_reload = 0xE000E014;
static const uint32_t tick_value = 0xE000E018;

static volatile uint32_t wraps;

void board_count_wrap(void) { wraps++; }

// The timer counts down, and interrupts as it reaches 0. A wrap may still be unseen when the count is read.
static uint64_t cycles(void) {
  static uint64_t latest;
  if (!(*board_register(tick_control) & ENABLED)) {
    *board_register(tick_reload) = PERIOD - 1;
    *board_register(tick_value) = 0;
    *board_register(tick_control) = ON_PROCESSOR_CLOCK | INTERRUPTS | ENABLED;
  }
  uint64_t whole = (uint64_t)wraps * PERIOD;
  uint64_t now = whole + ((PERIOD - *board_register(tick_value)) % PERIOD);
  latest = now > latest ? now : latest;
  return latest;
}

int64_t clef_steady_time(void) {
  static const uint64_t hertz = CLOCK_HZ;
  uint64_t count = cycles();
  return hertz ? (int64_t)((count / hertz * NANO) + (count % hertz * NANO / hertz)) : 0;
}

void clef_sleep(int64_t nanoseconds) {
  for (int64_t start = clef_steady_time(); clef_steady_time() - start < nanoseconds;) {
  }
}

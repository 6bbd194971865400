// What the parts of a Cortex-M's run time share. clefc defines the CONSOLE_ and CLOCK_ macros from the
// platform.
#ifndef CLEF_BOARD_H
#define CLEF_BOARD_H

#include "object.h"

static inline volatile uint32_t *board_register(uint32_t address) {
  return (volatile uint32_t *)address; // NOLINT(performance-no-int-to-ptr): a device is at a number
}

// reset.c. Asks a debugger or an emulator for a service. With neither, the processor halts.
void board_ask_host(uint32_t operation, const void *arguments);
// serial.c
void board_open_console(void);
// ticks.c
void board_count_wrap(void);

_Noreturn void clef_exit(int64_t status);

#endif

// The console, and the messages of stops. They go to the platform's register, or with none to the debugger.
#include "board.h"

enum { HOST_WRITE_CHARACTER = 3, STOP_STATUS = 70 };

const ClefArray *clef_line;

void board_open_console(void) {
  static const uint32_t writes[] = {CONSOLE_SETUP};
  for (size_t i = 1; i < sizeof writes / sizeof *writes; i += 2) {
    *board_register(writes[i - 1]) = writes[i];
  }
}

static void send(char byte) {
  static const uint32_t data = CONSOLE_DATA;
  static const uint32_t watched = CONSOLE_BUSY | CONSOLE_READY;
  if (!data) {
    board_ask_host(HOST_WRITE_CHARACTER, &byte);
    return;
  }
  while (watched && (*board_register(CONSOLE_STATUS) & watched) != CONSOLE_READY) {
  }
  *board_register(data) = (unsigned char)byte;
}

static void send_text(const char *text) {
  for (; *text; text++) {
    send(*text);
  }
}

void clef_flush(void) {}

void clef_write(const ClefArray *text) {
  for (int64_t i = 0; i < text->length; i++) {
    send(text->items[i]);
  }
}

void clef_write_line(const ClefArray *text) {
  clef_write(text);
  send('\n');
}

void clef_write_error(const ClefArray *text) { clef_write(text); }

void clef_fail(const char *place, const char *message) {
  send_text(place ? place : "");
  send_text(place ? ": " : "");
  send_text(message);
  send('\n');
  clef_exit(STOP_STATUS);
}

_Noreturn void clef_stop(const ClefArray *place, const ClefArray *message) {
  const ClefArray *line = place->length > 0 ? place : clef_line;
  clef_fail(line ? line->items : NULL, message->items);
}

// The line of the program that last called into the library, which a stop there reports.
#include "object.h"

const ClefArray *clef_line;

void clef_note_line(const ClefArray *line) { clef_line = line; }

const ClefArray *clef_noted_line(void) { return clef_line; }

void clef_restore_line(const ClefArray *line) { clef_line = line; }

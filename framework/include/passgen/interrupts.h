// Leaves nothing half made behind when a compiler is interrupted, or exits on a fault.
#ifndef PASSGEN_INTERRUPTS_H
#define PASSGEN_INTERRUPTS_H

#include <signal.h>
#include <sys/types.h>

// From here on, an interrupt cleans up, prints `NAME: interrupted`, and ends the process by the same signal.
// A file that grows beyond its limit fails to be written, as on a full disk. pg_with_large_stack calls this.
void pg_watch_interrupts(const char *name);
// Call it before `exec`.
void pg_stop_watching_interrupts(void);
// For a thread that only waits for the one that does the work.
void pg_leave_interrupts_to_others(void);

// The file or folder is removed if the process ends before it is forgotten. The newest go first.
// The path must last until then.
void pg_note_temporary(const char *path);
void pg_forget_temporary(const char *path);
// The process that is being waited for, or 0. It is stopped before anything is removed.
void pg_note_child(pid_t child);

#endif

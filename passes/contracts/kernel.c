// Has Rocq's kernel check a derivation.
#include "library.h"
#include "passes/workshop/workshop.h"

KernelVerdict ask_kernel(PgContext *context, const PgString *file) {
  Workshop workshop;
  if (!workshop_open(&workshop, context)) {
    return KERNEL_REFUSES;
  }
  const char *path = workshop_path(&workshop, "Claim.v");
  ToolResult result = TOOL_FAILED;
  if (workshop_write(&workshop, path, file->text, file->length)) {
    result = workshop_run_inside(&workshop, WORDS("coqc"),
                                 with_words(context, &pg_empty_list, WORDS("-q", "-noglob", path)));
  }
  workshop_close(&workshop);
  if (result == TOOL_MISSING) {
    return KERNEL_IS_MISSING;
  }
  return result == TOOL_SUCCEEDED ? KERNEL_ACCEPTS : KERNEL_REFUSES;
}

// Says what went wrong with a tool that linking runs.
#include <errno.h>

#include "link.h"

bool workshop_check(Workshop *workshop, ToolResult result) {
  PgDiagnostics *diagnostics = &workshop->context->diagnostics;
  if (result == TOOL_MISSING) {
    pg_report(diagnostics, PG_ERROR, 0, NULL,
              "cannot run `%s`, which linking needs: %s\ninstall binutils, and have it on the PATH",
              workshop->tool, strerror(errno));
  } else if (result == TOOL_FAILED) {
    int length = (int)strlen(workshop->printed);
    pg_report(diagnostics, PG_ERROR, 0, NULL, "linking failed in `%s`\n%.*s", workshop->tool,
              length - (length > 0), workshop->printed);
  }
  return result == TOOL_SUCCEEDED;
}

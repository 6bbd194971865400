// Says what went wrong with a tool that linking runs.
#include <errno.h>

#include "link.h"

bool workshop_check(Workshop *workshop, ToolResult result, const char *const *names) {
  PgDiagnostics *diagnostics = &workshop->context->diagnostics;
  while (names[1]) {
    names++;
  }
  if (result == TOOL_MISSING) {
    pg_report(diagnostics, PG_ERROR, 0, NULL,
              "cannot run `%s`, which linking needs: %s\ninstall binutils, and have it on the PATH", *names,
              strerror(errno));
  } else if (result == TOOL_FAILED) {
    int length = (int)strlen(workshop->complaint);
    pg_report(diagnostics, PG_ERROR, 0, NULL, "linking failed in `%s`\n%.*s", *names, length - (length > 0),
              workshop->complaint);
  }
  return result == TOOL_SUCCEEDED;
}

// Runs one pass of lambda.def on a printed tree.
#include "lambda.h"

int main(int argc, char **argv) {
  if (argc != 4 || strcmp(argv[1], "--pass") != 0) {
    fputs("usage: lambda --pass PASS FILE\n", stderr);
    return PG_EXIT_USAGE;
  }
  PgContext *context = pg_context_create();
  int status = pg_run_pass_on_file(pg_driver(context, &lambda_compiler), argv[2], argv[3]);
  pg_context_destroy(context);
  return status;
}

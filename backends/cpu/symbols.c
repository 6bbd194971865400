#include "symbols.h"

#include "runtime/object.h"

bool cpu_is_reserved_symbol(const char *name) {
  static const char libc[] = " main memcpy memmove memset memcmp bcmp strlen malloc calloc free fmod fmodf "
                             "sqrt sqrtf pow powf exp expf"
                             " exp2 exp10 ldexp log logf log10 log10f sin sinf cos cosf sincos sincosf tan "
                             "tanf atan2 atan2f asin asinf"
                             " acos acosf atan atanf sinh sinhf cosh coshf tanh tanhf floor floorf ceil "
                             "ceilf rint rintf trunc truncf fabs fabsf ";
  size_t length = strlen(name);
  if (length == 0 || strncmp(name, "clef_", strlen("clef_")) == 0 ||
      strncmp(name, "llvm.", strlen("llvm.")) == 0 || strchr(name, ' ')) {
    return true;
  }
  for (const char *found = strstr(libc, name); found; found = strstr(found + 1, name)) {
    if (found[-1] == ' ' && found[length] == ' ') {
      return true;
    }
  }
  return false;
}

const PgString *cpu_file_and_line(PgContext *context, PgPosition position) {
  PgLocation location = pg_locate(&context->diagnostics, position);
  PgBuffer text = {.arena = &context->arena};
  pg_printf(&text, "%s:%u", location.file ? location.file->path : "?", location.line);
  return pg_string(context, text.text);
}

const PgString *cpu_string_image(PgContext *context, const PgString *text) {
  ClefArray header = {{CLEF_IMMORTAL, CLEF_BYTES}, (int64_t)text->length};
  PgBuffer image = {.arena = &context->arena};
  pg_write(&image, (const char *)&header, sizeof header);
  pg_write(&image, text->text, text->length + 1);
  return pg_string_of_length(context, image.text, image.length);
}

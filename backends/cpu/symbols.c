#include "symbols.h"

#include <ctype.h>
#include <limits.h>

// The functions of the C library that LLVM, or the run time's fast paths, may call unasked.
static const char implied[] =
    " main memcpy memmove memset memcmp memchr memrchr memccpy mempcpy bcmp bcopy bzero strlen strnlen strchr"
    " strrchr strcmp strncmp strcpy strncpy stpcpy strcat strncat strdup malloc calloc realloc free abort"
    " puts putchar putc fputc fputs fwrite printf sprintf snprintf fmod sqrt cbrt pow exp exp2 exp10 ldexp"
    " log log2 log10 sin cos sincos tan asin acos atan atan2 sinh cosh tanh floor ceil rint round roundeven"
    " nearbyint trunc fabs copysign fmin fmax fma ";

static bool is_implied(const char *name, size_t length) {
  for (const char *space = implied; space[1]; space = strchr(space + 1, ' ')) {
    if (strcspn(space + 1, " ") == length && strncmp(space + 1, name, length) == 0) {
      return true;
    }
  }
  return false;
}

static bool starts_with(const char *name, const char *prefix) {
  return strncmp(name, prefix, strlen(prefix)) == 0;
}

bool cpu_is_reserved_symbol(const char *name) {
  size_t length = strlen(name);
  if (strchr(name, '.')) {
    return false;
  }
  return length == 0 || starts_with(name, "clef_") || starts_with(name, "_") || is_implied(name, length) ||
         (name[length - 1] == 'f' && is_implied(name, length - 1));
}

const PgString *cpu_plain_name(PgContext *context, const PgString *name) {
  PgBuffer plain = {.arena = &context->arena};
  for (size_t i = 0; i < name->length; i++) {
    unsigned char letter = (unsigned char)name->text[i];
    pg_printf(&plain, "%c", isalnum(letter) || letter > SCHAR_MAX ? letter : '_');
  }
  return pg_string(context, pg_buffer_text(&plain));
}

// The target is little-endian.
const PgString *cpu_integer_bytes(PgContext *context, int64_t value, int64_t size) {
  char bytes[sizeof value];
  for (size_t i = 0; i < sizeof bytes; i++) {
    bytes[i] = (char)((uint64_t)value >> CHAR_BIT * i);
  }
  return pg_string_of_length(context, bytes, (size_t)size);
}

int64_t cpu_real_bits(double value, int64_t size) {
  union {
    float real;
    uint32_t bits;
  } narrow = {(float)value};
  union {
    double real;
    int64_t bits;
  } wide = {value};
  return size == sizeof narrow ? narrow.bits : wide.bits;
}

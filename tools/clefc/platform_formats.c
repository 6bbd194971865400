// The numbers of a platform file: named widths, and the representations on offer.
#include <ctype.h>
#include <stdlib.h>

#include "paths.h"
#include "platform_file.h"

enum { WIDEST_INTEGER = 4096, WIDEST_REAL = 64, WIDEST_FIXED_POINT = 32 };

static void read_widths(const Manifest *file, Platform *platform) {
  PgContext *context = file->context;
  const Toml *table = manifest_table(file, "widths");
  for (size_t i = 0; table && i < table->entries->count; i++) {
    const char *name = toml_key_at(table, i);
    NamedWidth *width = pg_allocate(&context->arena, sizeof *width);
    const char *subject = pg_format(&context->arena, "the width `%s`", name);
    *width = (NamedWidth){
        name, (int)manifest_integer(file, toml_find(context, table, name), subject, 1, WIDEST_INTEGER)};
    platform->widths = pg_list_append(context, platform->widths, pg_pointer(width));
  }
}

static void add_integer(const Manifest *file, Platform *platform, const Toml *item, bool is_native) {
  IntegerFormat *format = pg_allocate(&file->context->arena, sizeof *format);
  *format =
      (IntegerFormat){(int)manifest_integer(file, item, "an integer's width", 1, WIDEST_INTEGER), is_native};
  for (int64_t i = 0; format->bits > 0 && i < platform->integers->count; i++) {
    if (((const IntegerFormat *)platform->integers->items[i].pointer)->bits == format->bits) {
      manifest_error(file, item, "%d-bit integers are listed twice", format->bits);
    }
  }
  platform->integers = pg_list_append(file->context, platform->integers, pg_pointer(format));
}

// Gives -1 unless `*text` starts with a small number, and moves past it.
static int take_bits(const char **text) {
  char *end = NULL;
  long bits = isdigit((unsigned char)**text) ? strtol(*text, &end, 10) : -1;
  *text = end ? end : *text;
  return bits <= WIDEST_REAL ? (int)bits : -1;
}

// `fixed24` leaves the point to the compiler, and `fixed8.16` has 8 bits before it, with the sign.
static bool parse_real(const char *text, RealFormat *format) {
  int family = 0;
  while (real_family_names[family] &&
         strncmp(text, real_family_names[family], strlen(real_family_names[family])) != 0) {
    family++;
  }
  if (!real_family_names[family]) {
    return false;
  }
  text += strlen(real_family_names[family]);
  *format = (RealFormat){(RealFamily)family, take_bits(&text), ANY_FRACTION, false};
  if (family != REAL_FIXED) {
    int least = family == REAL_BINARY ? 16 : 8;
    return !*text && (format->bits == least || format->bits == 2 * least || format->bits == 4 * least);
  }
  if (*text == '.' && format->bits > 0) {
    text++;
    format->fraction_bits = take_bits(&text);
    format->bits = format->fraction_bits < 0 ? -1 : format->bits + format->fraction_bits;
  }
  return !*text && format->bits >= 2 && format->bits <= WIDEST_FIXED_POINT;
}

static void add_real(const Manifest *file, Platform *platform, const Toml *item, bool is_native) {
  RealFormat *format = pg_allocate(&file->context->arena, sizeof *format);
  if (item->kind != TOML_STRING || !parse_real(item->text->text, format)) {
    manifest_error(file, item,
                   "this is not a format of reals\nthose are \"binary16\", \"binary32\", \"binary64\", "
                   "\"posit8\", \"posit16\", \"posit32\", and up to 32 bits of fixed point, "
                   "as in \"fixed24\" or \"fixed8.16\"");
    return;
  }
  format->is_native = is_native;
  for (int64_t i = 0; i < platform->reals->count; i++) {
    const RealFormat *other = platform->reals->items[i].pointer;
    if (other->family == format->family && other->bits == format->bits &&
        other->fraction_bits == format->fraction_bits) {
      manifest_error(file, item, "%s is listed twice", item->text->text);
    }
  }
  platform->reals = pg_list_append(file->context, platform->reals, pg_pointer(format));
}

typedef void FormatAdder(const Manifest *file, Platform *platform, const Toml *item, bool is_native);

static void read_offers(const Manifest *file, Platform *platform, const char *section, FormatAdder *add) {
  static const char *const keys[] = {"native", "emulated", NULL};
  const Toml *table = manifest_table(file, section);
  manifest_allow_keys(file, table, keys);
  for (const char *const *key = keys; *key; key++) {
    const Toml *array = manifest_field(file, table, *key, TOML_ARRAY);
    for (int64_t i = 0; array && i < array->items->count; i++) {
      add(file, platform, array->items->items[i].pointer, key == keys);
    }
  }
}

void read_number_formats(const Manifest *file, Platform *platform) {
  read_widths(file, platform);
  read_offers(file, platform, "integers", add_integer);
  read_offers(file, platform, "reals", add_real);
}

// Words and characters that Clef does not have, and what to write instead.
#include "tokens.h"

#define NO_CLASSES "\nuse a record or a union; both can have members"
#define NO_INTERFACES "\nuse a record of functions, or a union with one case for each kind"
#define NO_EXCEPTIONS "\nreturn a `Result` or an option and match on it; `failwith` stops the program"
#define NO_DISPOSAL "\nuse `let`; memory is freed as soon as nothing refers to it"
#define NO_TYPE_TESTS "\nuse a union with one case for each type, and match on it"

static const struct {
  const char *word;
  const char *complaint;
} absent_words[] = {
    {"abstract", "Clef has no interfaces or abstract members" NO_INTERFACES},
    {"class", "Clef has no classes" NO_CLASSES},
    {"delegate", "Clef has no delegates\nuse a function type, such as `int -> int`"},
    {"downcast", "Clef has no downcasts" NO_TYPE_TESTS},
    {"exception", "Clef has no exceptions" NO_EXCEPTIONS},
    {"extern", "Clef has no `extern`\nmark a `let` with [<FidelityExtern(\"library\", \"symbol\")>]"},
    {"finally", "Clef has no exceptions, and so no `finally`" NO_EXCEPTIONS},
    {"inherit", "Clef has no inheritance" NO_INTERFACES},
    {"interface", "Clef has no interfaces" NO_INTERFACES},
    {"try", "Clef has no exceptions, and so no `try`" NO_EXCEPTIONS},
    {"use", "Clef has no `use` or IDisposable" NO_DISPOSAL},
    {"use!", "Clef has no `use!` or IDisposable\nuse `let!`"},
    {"val", "Clef has no classes, and so no `val`\ndeclare a field in a record; it can be `mutable`"},
    {"{ new", "Clef has no interfaces, and so no object expressions" NO_INTERFACES},
    {":?", "Clef has no run-time type tests" NO_TYPE_TESTS},
    {":?>", "Clef has no downcasts" NO_TYPE_TESTS},
    {"<@", "Clef has no quotations or reflection\ndescribe the expression with a union"},
};

PgTable *absent_word_table(PgContext *context) {
  PgTable *table = pg_table(&context->arena, NULL);
  for (size_t i = 0; i < sizeof absent_words / sizeof *absent_words; i++) {
    pg_table_put(table, pg_string(context, absent_words[i].word), absent_words[i].complaint);
  }
  return table;
}

const char *complaint_about_word(const Lexer *lexer, const PgString *word) {
  return pg_table_get(lexer->absent_words, word);
}

#define NO_MEANING "this character can be used only in a string or a comment"

// The first range that holds a character decides. Any other character counts as a letter.
static const struct {
  uint32_t first;
  uint32_t last;
  const char *complaint;
} odd_characters[] = {
    {0x00A0, 0x00A0, "this is a non-breaking space (U+00A0)\nreplace it with an ordinary space"},
    {0x202F, 0x202F, "this is a narrow non-breaking space (U+202F)\nreplace it with an ordinary space"},
    {0x2000, 0x200A, "this is a typographic space\nreplace it with an ordinary space"},
    {0x3000, 0x3000, "this is an ideographic space (U+3000)\nreplace it with an ordinary space"},
    {0x200B, 0x200F, "there is an invisible, zero-width character here\ndelete it"},
    {0xFEFF, 0xFEFF, "there is an invisible byte-order mark (U+FEFF) here\ndelete it"},
    {0x2018, 0x201B, "this is a smart quote\nreplace it with a straight one: '"},
    {0x201C, 0x201F, "this is a smart quote\nreplace it with a straight one: \""},
    {0x2010, 0x2015, "this is a typographic dash\nreplace it with a minus sign: -"},
    {0x2212, 0x2212, "this is a typographic minus (U+2212)\nreplace it with a plain one: -"},
    {0x2192, 0x2192, "this is a typographic arrow\nreplace it with ->"},
    {0x00D7, 0x00D7, "this is a multiplication sign\nreplace it with *"},
    {0x00F7, 0x00F7, "this is a division sign\nreplace it with /"},
    {0x00AA, 0x00AA, NULL},
    {0x00B5, 0x00B5, NULL},
    {0x00BA, 0x00BA, NULL},
    {0x0080, 0x00BF, NO_MEANING},
    {0x2016, 0x206F, NO_MEANING},
    {0x2190, 0x2BFF, NO_MEANING},
};

const char *complaint_about_character(const char *character) {
  uint32_t scalar = read_scalar(&character);
  for (size_t i = 0; i < sizeof odd_characters / sizeof *odd_characters; i++) {
    if (odd_characters[i].first <= scalar && scalar <= odd_characters[i].last) {
      return odd_characters[i].complaint;
    }
  }
  return NULL;
}

// The source of the pipeline: lexes and parses each file.
#include <ctype.h>

#include "inputs.h"
#include "parser.h"
#include "passes/editor/editor.h"

// A file without a header is the module named after it.
static const PgString *module_name(PgContext *context, const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  char *stem = pg_copy_text(&context->arena, name, strcspn(name, "."));
  stem[0] = (char)toupper((unsigned char)stem[0]);
  return pg_string(context, stem);
}

static Syntax_File parse_file(PgBuilder *builder, void *engine, SourceFile source) {
  if (source.image) {
    return (Syntax_File)pg_load_image(builder, &Syntax_language, source.image, source.file);
  }
  Parser parser = {.builder = builder, .engine = engine};
  PgArena room = {0};
  Token *tokens = lex_file(builder->context, source.file, &room);
  List statements = parse_declarations(&parser, tokens);
  if (!statements && editor_of(builder->context)) {
    statements = parse_with_repairs(&parser, tokens);
  }
  pg_arena_release(&room);
  if (!statements) {
    return NULL;
  }
  builder->context->position = pg_position(source.file, 0, 0);
  return Syntax_make_File(builder, source.is_library, source.is_exported,
                          module_name(builder->context, source.file->path), statements);
}

static bool is_in_program(const Inputs *inputs, const char *word) {
  bool is_found = false;
  for (size_t i = 0; i < inputs->count && !is_found; i++) {
    is_found = !inputs->files[i].is_library && strstr(inputs->files[i].file->text, word);
  }
  return is_found;
}

// A library file that starts `// only for: Iso Reversible` costs nothing to a program without those words.
static bool is_needed(PgContext *context, const Inputs *inputs, SourceFile source) {
  static const char heading[] = "// only for: ";
  const char *text = source.file->text;
  bool wants_all = inputs->elaborates_whole_library || (inputs->editor && inputs->editor->is_completing);
  if (!source.image || wants_all || strncmp(text, heading, strlen(heading)) != 0) {
    return true;
  }
  bool is_found = false;
  for (const char *word = text + strlen(heading) - 1; *word == ' ' && !is_found;) {
    size_t length = strcspn(++word, " \n");
    is_found = is_in_program(inputs, pg_copy_text(&context->arena, word, length));
    word += length;
  }
  return is_found;
}

Syntax_Source source_parse(PgBuilder *builder) {
  const Inputs *inputs = builder->context->user;
  void *engine = new_engine(&builder->context->arena);
  List files = &pg_empty_list;
  bool has_failed = false;
  for (size_t i = 0; i < inputs->count; i++) {
    if (is_needed(builder->context, inputs, inputs->files[i])) {
      Syntax_File file = parse_file(builder, engine, inputs->files[i]);
      files = file ? pg_list_append(builder->context, files, pg_pointer(file)) : files;
      has_failed |= !file;
    }
  }
  return has_failed ? NULL : Syntax_make_Source(builder, files, inputs->elaborates_whole_library);
}

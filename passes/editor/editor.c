// Finds names in the source for the language server, and records what inference says of them.
#include "editor.h"

#include <ctype.h>

bool is_name_letter(char letter) {
  return isalnum((unsigned char)letter) || letter == '_' || letter == '\'' || (letter & 0x80) != 0;
}

static bool is_written_at(const PgFile *file, size_t offset, const PgString *name) {
  const char *text = file->text + offset;
  if (strncmp(text, name->text, name->length) != 0) {
    return false;
  }
  bool stands_alone = (offset == 0 || !is_name_letter(text[-1])) && !is_name_letter(text[name->length]);
  return stands_alone || !is_name_letter(name->text[0]);
}

PgPosition find_written_name(PgContext *context, const PgString *name, uint32_t start, uint32_t end) {
  const PgFile *file = pg_locate(&context->diagnostics, (PgPosition)start << 32).file;
  if (!file || name->length == 0) {
    return 0;
  }
  for (size_t offset = start - file->base; offset < file->length && offset + file->base < end; offset++) {
    if (is_written_at(file, offset, name)) {
      return pg_position(file, offset, offset + name->length);
    }
  }
  return 0;
}

const PgString *editor_word(PgContext *context) {
  const Editor *editor = editor_of(context);
  if (!editor || !editor->word) {
    return pg_string(context, editor && editor->is_completing ? EDITOR_MARKER : "");
  }
  const PgFile *file = pg_locate(&context->diagnostics, editor->word).file;
  uint32_t start = pg_position_start(editor->word);
  return pg_string_of_length(context, file->text + (start - file->base),
                             pg_position_end(editor->word) - start);
}

bool editor_passes_over(PgContext *context, PgPosition declaration) {
  Editor *editor = editor_of(context);
  bool is_outside = pg_position_end(declaration) < pg_position_start(editor->focus) ||
                    pg_position_start(declaration) > pg_position_end(editor->focus);
  editor->has_passed_over |= is_outside;
  return is_outside;
}

bool editor_is_at(PgContext *context, const PgString *name, uint32_t start, uint32_t end) {
  PgPosition word = editor_of(context)->word;
  return word && start <= pg_position_start(word) && find_written_name(context, name, start, end) == word;
}

// A type's position is only its head, and its cases and fields come after that.
bool editor_note_sighting(PgContext *context, const PgString *name, const PgString *signature,
                          PgPosition extent) {
  PgPosition definition = find_written_name(context, name, pg_position_start(extent), UINT32_MAX);
  editor_of(context)->sighting = (Sighting){name, signature, definition, extent};
  return true;
}

bool editor_offer(PgContext *context, const PgString *name, const PgString *kind, const PgString *detail) {
  Editor *editor = editor_of(context);
  bool can_be_typed = is_name_letter(name->text[0]) && !strchr(name->text, ' ') && !strchr(name->text, '/');
  if (can_be_typed) {
    Completion *completion = pg_allocate(&context->arena, sizeof *completion);
    *completion = (Completion){name, kind, detail};
    editor->completions = pg_list_append(context, editor->completions, pg_pointer(completion));
  }
  return can_be_typed;
}

bool editor_finish(PgContext *context) {
  const Editor *editor = editor_of(context);
  bool is_done = editor && (editor->focus || editor->word || editor->is_completing || editor->lost_names);
  context->diagnostics.error_count += is_done;
  return is_done;
}

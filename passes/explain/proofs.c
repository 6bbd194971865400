#include "proofs.h"

#include "passes/contracts/verdicts.h"

static bool is_function(const ExplainRow *row) {
  return strstr(Explained_Binding_type(row->binding)->text, "->") != NULL;
}

// A clause belongs to the function that follows it, and any other claim to the innermost one around it.
static ExplainRow *owner_of(const ClaimVerdict *verdict, ExplainRow *rows, size_t count) {
  uint32_t place = pg_position_start(verdict->position);
  ExplainRow *around = NULL;
  for (ExplainRow *row = rows; row < rows + count; row++) {
    if (!is_function(row)) {
      continue;
    }
    if (pg_position_start(row->name) > place) {
      return verdict->is_clause ? row : around;
    }
    around = place < pg_position_end(Explained_Binding_maker(row->binding)) ? row : around;
  }
  return around;
}

void note_proofs(const PgContext *context, ExplainRow *rows, size_t count) {
  const PgList *verdicts = all_verdicts(context);
  for (int64_t i = 0; i < verdicts->count; i++) {
    const ClaimVerdict *verdict = verdicts->items[i].pointer;
    ExplainRow *row = verdict->tier > 0 ? owner_of(verdict, rows, count) : NULL;
    if (row) {
      row->proof_tier = verdict->tier > row->proof_tier ? verdict->tier : row->proof_tier;
      row->is_checked |= !verdict->is_proved;
    }
  }
}

const char *proof_status(const ExplainRow *row) {
  static const char *const tiers[] = {NULL, NULL, "tier 2", "tier 3", "tier 4"};
  return row->is_checked ? "checked at run time" : tiers[row->proof_tier];
}

// Puts the scripts of a record to Z3, cvc5 and Rocq's kernel.
#include "passes/record/solver.h"
#include "record.h"

// For each goal, in each solver's own units of work.
enum { FIRST_EFFORT = 2000000, UTMOST_EFFORT = 200000000 };
static const char cvc5_effort[] = "--rlimit-per=200000";

// For each goal, in milliseconds.
static const char cvc5_patience[] = "--tlimit-per=10000";

static const char end_of_script[] = "end of script";

typedef struct {
  PgContext *context;
  const json_t *obligations;
  const json_t *scripts;
  Workshop *workshop;
  bool *is_needed;      // by script: some proof rests on it
  const char **answers; // by script, from the solver in hand
} Replayer;

static bool is_in(const Replayer *replayer, size_t script, const char *language) {
  return replayer->is_needed[script] &&
         strcmp(text_in(json_array_get(replayer->scripts, script), "language"), language) == 0;
}

static const char *text_of(const Replayer *replayer, size_t script) {
  return text_in(json_array_get(replayer->scripts, script), "text");
}

static bool has_proof(const json_t *obligation) {
  return json_object_get(obligation, "script") && strcmp(text_in(obligation, "verdict"), "proved") == 0;
}

static size_t script_of(const json_t *obligation) {
  return (size_t)json_integer_value(json_object_get(obligation, "script"));
}

// The first answer to this goal that is not `unsat`, or else `unsat`. Goal 0 stands for all.
static const char *answer_to(PgContext *context, const char *answers, json_int_t goal) {
  const char *answer = "nothing";
  for (json_int_t number = 1; *answers; number++) {
    size_t length = strcspn(answers, "\n");
    const char *line = pg_copy_text(&context->arena, answers, length);
    bool is_verdict = strcmp(line, "unsat") == 0 || strcmp(line, "sat") == 0 || strcmp(line, "unknown") == 0;
    if (!is_verdict || goal == 0 || goal == number) {
      answer = line;
      if (strcmp(line, "unsat") != 0) {
        break;
      }
    }
    answers += length + (answers[length] != '\0');
  }
  return answer;
}

// A solver may give up on a goal only if another has decided it.
static bool judge_answers(Replayer *replayer, const char *solver, bool may_give_up) {
  size_t confirmed = 0;
  size_t undecided = 0;
  bool holds = true;
  for (size_t i = 0; i < json_array_size(replayer->obligations) && holds; i++) {
    const json_t *obligation = json_array_get(replayer->obligations, i);
    if (has_proof(obligation) && is_in(replayer, script_of(obligation), "smtlib")) {
      const char *answer = answer_to(replayer->context, replayer->answers[script_of(obligation)],
                                     json_integer_value(json_object_get(obligation, "goal")));
      if (strcmp(answer, "unsat") == 0) {
        confirmed++;
      } else if (may_give_up && strcmp(answer, "unknown") == 0) {
        undecided++;
      } else {
        holds = refuse_record(replayer->context, "%s: %s does not confirm that %s: it answers %s",
                              text_in(obligation, "where"), solver, text_in(obligation, "claim"), answer);
      }
    }
  }
  if (holds) {
    printf("%s: confirms %zu of %zu proofs%s\n", solver, confirmed, confirmed + undecided,
           undecided ? ", and gives up on the rest" : "");
  }
  return holds;
}

static bool replay_with_z3(Replayer *replayer) {
  Solver *solver = new_solver(replayer->context);
  for (size_t i = 0; i < json_array_size(replayer->scripts); i++) {
    if (is_in(replayer, i, "smtlib")) {
      const char *answers = solve(solver, text_of(replayer, i), FIRST_EFFORT);
      bool is_settled = strcmp(answer_to(replayer->context, answers, 0), "unsat") == 0;
      replayer->answers[i] = is_settled ? answers : solve_afresh(solver, text_of(replayer, i), UTMOST_EFFORT);
    }
  }
  close_solver(solver);
  return judge_answers(replayer, "z3", false);
}

// Takes what one script printed off the front of what they all did.
static const char *next_answers(PgContext *context, const char **printed) {
  const char *mark = pg_format(&context->arena, "\"%s\"\n", end_of_script);
  const char *start = *printed;
  const char *end = strstr(start, mark);
  *printed = end ? end + strlen(mark) : "";
  return end ? pg_copy_text(&context->arena, start, (size_t)(end - start)) : start;
}

static bool replay_with_cvc5(Replayer *replayer, bool is_second_opinion) {
  PgContext *context = replayer->context;
  PgBuffer all = {.arena = &context->arena};
  for (size_t i = 0; i < json_array_size(replayer->scripts); i++) {
    if (is_in(replayer, i, "smtlib")) {
      pg_printf(&all, "(set-logic ALL)\n%s\n(echo \"%s\")\n(reset)\n", text_of(replayer, i), end_of_script);
    }
  }
  const char *path = workshop_path(replayer->workshop, "proofs.smt2");
  if (!workshop_write(replayer->workshop, path, pg_buffer_text(&all), all.length)) {
    return false;
  }
  const PgList *arguments =
      with_words(context, &pg_empty_list, WORDS("--incremental", cvc5_effort, cvc5_patience, path));
  bool is_missing = workshop_run(replayer->workshop, WORDS("cvc5"), arguments) == TOOL_MISSING;
  const char *printed = replayer->workshop->printed;
  if (is_missing && is_second_opinion) {
    puts("cvc5: not on the PATH, so it gives no second opinion");
    return true;
  }
  if (is_missing) {
    return refuse_record(context, "cannot run cvc5; install it, and have it on the PATH");
  }
  for (size_t i = 0; i < json_array_size(replayer->scripts); i++) {
    replayer->answers[i] = is_in(replayer, i, "smtlib") ? next_answers(context, &printed) : NULL;
  }
  return judge_answers(replayer, "cvc5", is_second_opinion);
}

static bool replay_with_rocq(Replayer *replayer) {
  PgContext *context = replayer->context;
  const char *path = workshop_path(replayer->workshop, "Derivation.v");
  size_t accepted = 0;
  for (size_t i = 0; i < json_array_size(replayer->scripts); i++) {
    if (is_in(replayer, i, "rocq")) {
      const char *text = text_of(replayer, i);
      if (!workshop_write(replayer->workshop, path, text, strlen(text))) {
        return false;
      }
      ToolResult result = workshop_run_inside(replayer->workshop, WORDS("coqc"),
                                              with_words(context, &pg_empty_list, WORDS("-q", path)));
      if (result != TOOL_SUCCEEDED) {
        return result == TOOL_FAILED
                   ? refuse_record(context, "Rocq refuses script %zu\n%s", i, replayer->workshop->printed)
                   : refuse_record(context, "cannot run coqc, which this record needs; install Rocq");
      }
      accepted++;
    }
  }
  if (accepted > 0) {
    printf("rocq: accepts %zu of %zu derivations\n", accepted, accepted);
  }
  return true;
}

static bool find_needed_scripts(Replayer *replayer) {
  for (size_t i = 0; i < json_array_size(replayer->obligations); i++) {
    const json_t *obligation = json_array_get(replayer->obligations, i);
    if (has_proof(obligation)) {
      const char *language = text_in(json_array_get(replayer->scripts, script_of(obligation)), "language");
      if (strcmp(language, "smtlib") != 0 && strcmp(language, "rocq") != 0) {
        return refuse_record(replayer->context, "obligation %zu names no script that can be replayed", i);
      }
      replayer->is_needed[script_of(obligation)] = true;
    }
  }
  return true;
}

bool replay_obligations(PgContext *context, const json_t *record, Workshop *workshop, const char *solver) {
  Replayer replayer = {.context = context,
                       .obligations = json_object_get(record, "obligations"),
                       .scripts = json_object_get(record, "scripts"),
                       .workshop = workshop};
  size_t count = json_array_size(replayer.scripts);
  replayer.is_needed = pg_allocate(&context->arena, count * sizeof *replayer.is_needed);
  replayer.answers = (const char **)pg_allocate(&context->arena, count * sizeof *replayer.answers);
  bool uses_z3 = !solver || strcmp(solver, "z3") == 0;
  bool uses_cvc5 = !solver || strcmp(solver, "cvc5") == 0;
  return find_needed_scripts(&replayer) && (!uses_z3 || replay_with_z3(&replayer)) &&
         (!uses_cvc5 || replay_with_cvc5(&replayer, uses_z3)) && replay_with_rocq(&replayer);
}

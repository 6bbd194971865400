// Frees a cycle that a function has tied, by trial deletion among the few objects that it can reach.
#include "object.h"

// What lies beyond this many objects or pointers is taken to be alive.
enum { MOST_MEMBERS = 128, MOST_POINTERS = 512 };

// This bit of a count is set, during a trial, on the members that nothing outside is known to reach.
static const uint32_t doubted = 1U << 31;

typedef struct {
  ClefObject *members[MOST_MEMBERS];
  size_t count;
} Trial;

typedef void Action(Trial *trial, ClefObject *child);

static void each_pointer(Trial *trial, ClefField *fields, size_t count, Action *action) {
  for (size_t i = 0; i < count; i++) {
    if (clef_is_stored(fields[i].object)) {
      action(trial, fields[i].object);
    }
  }
}

static void each_child(Trial *trial, ClefObject *object, Action *action) {
  size_t pointers = clef_shape_pointers(object->shape);
  if (clef_shape_words(object->shape) > 0) {
    each_pointer(trial, (ClefField *)(object + 1), pointers, action);
    return;
  }
  ClefArray *array = (ClefArray *)object;
  for (int64_t i = 0; pointers > 0 && array->length * (int64_t)pointers <= MOST_POINTERS && i < array->length;
       i++) {
    each_pointer(trial, clef_item_pointers(array, i), pointers, action);
  }
}

// Takes away a reference that comes from a member.
static void discount(Trial *trial, ClefObject *child) {
  if (child->count < CLEF_IMMORTAL / 2 && trial->count < MOST_MEMBERS) {
    trial->members[trial->count++] = child;
    child->count |= doubted;
  }
  child->count--;
}

static void recount(Trial *trial, ClefObject *child) {
  (void)trial;
  child->count++;
}

static void vouch_for(Trial *trial, ClefObject *object) {
  if (object->count & doubted) {
    object->count &= ~doubted;
    each_child(trial, object, vouch_for);
  }
}

static bool is_held_only_by_cycles(ClefObject *object) {
  Trial trial = {{object}, 1};
  object->count |= doubted;
  for (size_t i = 0; i < trial.count; i++) {
    each_child(&trial, trial.members[i], discount);
  }
  for (size_t i = 0; i < trial.count; i++) {
    if (trial.members[i]->count != doubted) {
      vouch_for(&trial, trial.members[i]);
    }
  }
  bool is_dead = object->count == doubted;
  for (size_t i = 0; i < trial.count; i++) {
    trial.members[i]->count &= ~doubted;
    each_child(&trial, trial.members[i], recount);
  }
  return is_dead;
}

static void release(ClefObject *object) {
  if (clef_is_stored(object) && --object->count == 0) {
    clef_free(object);
  }
}

// Releases a record or a cell. If only cycles still hold it, it lets go of its fields, which breaks them.
void clef_untie(ClefObject *object) {
  if (!clef_is_stored(object)) {
    return;
  }
  if (--object->count == 0) {
    clef_free(object);
  } else if (object->count < CLEF_IMMORTAL / 2 && is_held_only_by_cycles(object)) {
    object->count++;
    ClefField *fields = (ClefField *)(object + 1);
    for (size_t i = 0; i < clef_shape_pointers(object->shape); i++) {
      ClefObject *child = fields[i].object;
      fields[i].object = NULL;
      release(child);
    }
    release(object);
  }
}

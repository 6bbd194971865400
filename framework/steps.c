#include "passgen/steps.h"

#include "driver_state.h"

const PgList *pg_steps_taken(const PgDriver *driver) {
  const PgList *names = &pg_empty_list;
  for (size_t i = 0; i < driver->seconds.count; i++) {
    const PgString *name = driver->seconds.entries[i].key.pointer;
    if (name->text[0] != '(') { // the driver's own work
      names = pg_list_append(driver->context, names, pg_pointer(name));
    }
  }
  return names;
}

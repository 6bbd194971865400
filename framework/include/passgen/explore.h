// Records a compilation, and writes it as one self-contained web page.
#ifndef PASSGEN_EXPLORE_H
#define PASSGEN_EXPLORE_H

#include "passgen/driver.h"

typedef struct PgExplorer PgExplorer;

// Follows the driver from now on. `files` holds the PgFiles whose text the page shows.
PgExplorer *pg_explore(PgContext *context, PgDriver *driver, const PgList *files);
void pg_write_page(const PgExplorer *explorer, const char *title, PgBuffer *page);

#endif

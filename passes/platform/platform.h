// A platform description, which is the only source of facts about a target. docs/platforms.md has its file.
#ifndef CLEF_PLATFORM_H
#define CLEF_PLATFORM_H

#include "passgen/context.h"

typedef enum { PLATFORM_CPU, PLATFORM_MCU, PLATFORM_GPU, PLATFORM_FPGA } PlatformTarget;
typedef enum { REAL_BINARY, REAL_POSIT, REAL_FIXED } RealFamily;
typedef enum { ACCESS_READ_WRITE, ACCESS_READ_ONLY, ACCESS_WRITE_ONLY } MemoryAccess;
typedef enum { PIN_IN, PIN_OUT } PinDirection;

// The spellings of those four in a file. Each list ends in NULL.
extern const char *const platform_target_names[];
extern const char *const real_family_names[];
extern const char *const memory_access_names[];
extern const char *const pin_direction_names[];

enum { ANY_FRACTION = -1, UNPLACED = -1 };

typedef struct NamedWidth {
  const char *name;
  int bits;
} NamedWidth;

typedef struct IntegerFormat {
  int bits;
  bool is_native;
} IntegerFormat;

typedef struct RealFormat {
  RealFamily family;
  int bits;
  int fraction_bits; // of fixed point; ANY_FRACTION leaves the point to the compiler
  bool is_native;
} RealFormat;

typedef struct MemorySpace {
  const char *name;
  int64_t origin; // or UNPLACED
  int64_t size;   // in bytes; 0 if the file sets no limit
  MemoryAccess access;
  PgPosition position;
} MemorySpace;

typedef struct Pin {
  const char *name;     // as a program says it: `sw[0]`
  const char *location; // on the package: `A8`
  const char *standard; // electrical; may be empty
  PinDirection direction;
  PgPosition position;
} Pin;

// A key of one back end's own table, such as `fpga.part`.
typedef struct Setting {
  const char *key;
  const char *text;    // a string, an integer in decimal, or any other scalar as it is spelled
  double number;       // of a number; 1 or 0 for a boolean
  const PgList *items; // of an array: the text of each, as PgStrings
  PgPosition position;
} Setting;

// Each list holds pointers, in the file's order.
typedef struct Platform {
  const char *name;
  const char *description;
  const PgList *aliases; // PgStrings
  PlatformTarget target;
  bool is_default; // for its target
  bool has_heap;
  int64_t cache_line;     // in bytes; 0 if there is no cache
  double clock_mhz;       // 0 if the file gives none
  const Pin *clock_pin;   // or NULL
  const PgList *widths;   // NamedWidths
  const PgList *integers; // IntegerFormats; none means that every width is on offer
  const PgList *reals;    // RealFormats
  const PgList *spaces;   // MemorySpaces
  const PgList *pins;     // Pins
  const PgList *settings; // Settings
  const PgFile *file;
  PgPosition position; // of `target`
} Platform;

// The platform that passes are working for. A back end sets another for the extent of its own section.
const Platform *platform_of(const PgContext *context);
void platform_set(PgContext *context, const Platform *platform);

// These give 0 or NULL for what the platform does not have.
int platform_width(const Platform *platform, const char *name);
const MemorySpace *platform_space(const Platform *platform, const char *name);
const Pin *platform_pin(const Platform *platform, const char *name);
const Setting *platform_setting(const Platform *platform, const char *key);
bool platform_flag(const Platform *platform, const char *key, bool otherwise);
const char *platform_text(const Platform *platform, const char *key, const char *otherwise);

#endif

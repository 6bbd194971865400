// Checks a platform's TOML and turns it into a description.
#ifndef CLEFC_PLATFORM_FILE_H
#define CLEFC_PLATFORM_FILE_H

#include "manifest.h"
#include "passes/platform/platform.h"

// `file` holds what it inherits as well. Returns NULL after reporting every fault.
const Platform *describe_platform(const Manifest *file);

// platform_formats.c. Reads [widths], [integers] and [reals].
void read_number_formats(const Manifest *file, Platform *platform);
// platform_processor.c. Checks what a `cpu` or an `mcu` needs.
void check_processor(const Manifest *file, const Platform *platform);

#endif

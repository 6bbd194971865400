#include "section.h"

#include "Structured.h"
#include "lower.h"
#include "passes.h"
#include "passes/export/boundary.h"

// embedded.S: the run-time library, as an object.
extern const char gpu_runtime_object[], gpu_runtime_object_end[];

typedef struct GpuSection {
  PgContext *context;
  const Platform *platform;
  GpuProduct product;
  GpuKernel *kernels;
  int64_t kernel_count;
  PgBuffer module;
} GpuSection;

static GpuKernel describe_kernel(PgContext *context, Structured_Item kernel) {
  PgBuffer stops = {.arena = &context->arena};
  const PgList *messages = Structured_Kernel_stops(kernel);
  for (int64_t i = 0; i < messages->count; i++) {
    const PgString *place = Structured_Message_place(messages->items[i].pointer);
    const PgString *text = Structured_Message_text(messages->items[i].pointer);
    pg_write(&stops, place->text, strlen(place->text) + 1);
    pg_write(&stops, text->text, strlen(text->text) + 1);
  }
  return (GpuKernel){.code = pg_string(context, ""),
                     .stops = pg_string_of_length(context, pg_buffer_text(&stops), stops.length),
                     .group_size = Structured_Kernel_group_size(kernel),
                     .shared_bytes = Structured_Kernel_shared_bytes(kernel)};
}

static void describe_kernels(GpuSection *section, Structured_Program program) {
  const PgList *kernels = Structured_Program_items(program);
  section->kernel_count = kernels->count;
  section->kernels = pg_allocate(&section->context->arena, (size_t)kernels->count * sizeof(GpuKernel));
  for (int64_t i = 0; i < kernels->count; i++) {
    section->kernels[i] = describe_kernel(section->context, kernels->items[i].pointer);
  }
}

static void generate_code(PgDriver *driver, GpuSection *section, const PgNode *kernels) {
  PgContext *context = section->context;
  bool is_ptx = section->product == GPU_PTX;
  Mlir_Module module =
      (Mlir_Module)pg_run_pipeline(driver, is_ptx ? &pipeline_ptx : &pipeline_spirv, kernels);
  if (!module) {
    return;
  }
  pg_begin_step(driver, is_ptx ? "nvvm" : "spirv");
  const PgList *products = lower_gpu_modules(context, module, section->product);
  pg_end_step(driver);
  for (int64_t i = 0; i < products->count; i++) {
    const PgString *code = products->items[i].pointer;
    if (section->product < GPU_SPIRV) {
      section->kernels[i].code = code;
    } else {
      pg_write(&section->module, code->text, code->length);
    }
  }
}

static void compile_section(PgDriver *driver, const PgNode *program, void *data) {
  GpuSection *section = data;
  PgContext *context = section->context;
  const Platform *host = platform_of(context);
  platform_set(context, section->platform);
  const PgNode *kernels = pg_run_pipeline(driver, &pipeline_kernels, program);
  if (kernels) {
    describe_kernels(section, (Structured_Program)kernels);
  }
  if (kernels && section->kernel_count > 0 && section->product != GPU_CHECKED) {
    generate_code(driver, section, kernels);
  }
  platform_set(context, host);
  boundary_of(context)->section_runtime = gpu_runtime_object;
  boundary_of(context)->section_runtime_size =
      (uintptr_t)gpu_runtime_object_end - (uintptr_t)gpu_runtime_object;
}

GpuProduct gpu_product_named(const char *form) {
  if (strcmp(form, "spirv") == 0 || strcmp(form, "ptx") == 0) {
    return form[0] == 's' ? GPU_SPIRV : GPU_PTX;
  }
  return strcmp(form, "mlir") == 0 ? GPU_MLIR : GPU_EMBEDDED;
}

void gpu_watch(PgContext *context, PgDriver *driver, const Platform *platform, GpuProduct product) {
  GpuSection *section = pg_allocate(&context->arena, sizeof *section);
  *section = (GpuSection){
      .context = context, .platform = platform, .product = product, .module.arena = &context->arena};
  boundary_of(context)->gpu = section;
  pg_driver_observe(driver, "check_host", compile_section, section);
}

int gpu_deliver(PgContext *context, const char *output) {
  const GpuSection *section = boundary_of(context)->gpu;
  if (section->kernel_count == 0) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL,
              "this program launches no kernel, so there is no code for a GPU");
    return PG_EXIT_INPUT;
  }
  return pg_deliver(context, &section->module, output);
}

// A pass that runs alone has no section, and gets kernels with no code.
const GpuKernel *gpu_kernel(PgContext *context, int64_t number) {
  const GpuSection *section = boundary_of(context)->gpu;
  if (section && number < section->kernel_count) {
    return &section->kernels[number];
  }
  GpuKernel *empty = pg_allocate(&context->arena, sizeof *empty);
  empty->code = empty->stops = pg_string(context, "");
  return empty;
}

bool gpu_wants_one_module(const PgContext *context) {
  const GpuSection *section = boundary_of(context)->gpu;
  return section && section->product >= GPU_SPIRV;
}

bool gpu_has_binary64(const PgContext *context) {
  const GpuSection *section = boundary_of(context)->gpu;
  bool is_offered = section == NULL;
  for (int64_t i = 0; section && i < section->platform->reals->count; i++) {
    const RealFormat *format = section->platform->reals->items[i].pointer;
    is_offered |= format->family == REAL_BINARY && format->bits == 64;
  }
  return is_offered;
}

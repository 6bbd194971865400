// How a kernel gets its arguments and reports a stop. The compiler and the run-time library share this.
#ifndef CLEF_GPU_ARGUMENTS_H
#define CLEF_GPU_ARGUMENTS_H

// The arguments lie in a row, each aligned to its size. The first two are the run time's own.
enum {
  GPU_CONTROL_ARGUMENT = 0,     // 64 bits: the address of the control block
  GPU_FIRST_GROUP_ARGUMENT = 8, // 32 bits: the number of the dispatch's first group
  GPU_OWN_ARGUMENTS = 16,
  GPU_PUSHED_BYTES =
      128, // every Vulkan device takes this many as push constants; the rest are in the control block
  GPU_MOST_ARGUMENT_BYTES = 32768,
};

// The control block.
enum {
  GPU_STOP_OFFSET = 0, // 32 bits: the least number of the stops that threads met, or GPU_NO_STOP
  GPU_DUMP_OFFSET = 8, // where a thread that has stopped reads and writes
  GPU_SPILL_OFFSET = 16,
  GPU_NO_STOP = 0x7FFFFFFF,
};

#endif

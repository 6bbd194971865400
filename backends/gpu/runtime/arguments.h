// How a kernel gets its arguments and reports a stop. The compiler and the run-time library share this.
#ifndef CLEF_GPU_ARGUMENTS_H
#define CLEF_GPU_ARGUMENTS_H

// The arguments lie in a row, each aligned to its size. The first two are the run time's own.
enum {
  GPU_CONTROL_ARGUMENT = 0,     // 64 bits: the address of the control block
  GPU_FIRST_GROUP_ARGUMENT = 8, // 32 bits: the number of the dispatch's first group
  GPU_OWN_ARGUMENTS = 16,
  GPU_PUSHED_BYTES = 128, // every Vulkan device takes this many as push constants
  GPU_MOST_ARGUMENT_BYTES = 32768,
};

// The control block. A flag is a word, which a thread sets by writing anything but zero in it.
enum {
  GPU_FLAG_BYTES = 8,
  GPU_MOST_STOPS = 4096,
  GPU_CUT_OFFSET = 0,                // the flag of a loop that the device cut short
  GPU_STOPS_OFFSET = GPU_FLAG_BYTES, // a flag for each stop, in the order of the kernel's text
  GPU_SPILL_OFFSET = GPU_STOPS_OFFSET + GPU_MOST_STOPS * GPU_FLAG_BYTES, // the arguments that are not pushed
};

#endif

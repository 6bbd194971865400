// Puts the run-time library inside clefc, so that the compiler is one file.
.macro embed name, file
  .globl \name, \name\()_end
  .balign 16
\name:
  .incbin "\file"
\name\()_end:
.endm

  .section .rodata
  embed cpu_runtime_object, "runtime.o"
  embed cpu_runtime_bitcode, "inline.bc"
  embed cpu_runtime_sources, "runtime-sources.bin"
  .section .note.GNU-stack, "", @progbits

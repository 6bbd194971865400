// Puts the GPU's run-time library inside clefc. Only a program with a GPU section is linked with it.
  .section .rodata
  .globl gpu_runtime_object, gpu_runtime_object_end
  .balign 16
gpu_runtime_object:
  .incbin "gpu-runtime.o"
gpu_runtime_object_end:
  .section .note.GNU-stack, "", @progbits

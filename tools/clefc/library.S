// Puts the library's source inside clefc. sources.c describes the layout.
  .section .rodata
  .globl clef_library
clef_library:
  .incbin "library.bin"
  .byte 0
  .section .note.GNU-stack, "", @progbits

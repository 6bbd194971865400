// Puts the library's source and the built-in platforms inside clefc. sources.c describes the layout.
  .section .rodata
  .globl clef_library
clef_library:
  .incbin "library.bin"
  .byte 0
  .balign 4
  .globl clef_library_image
clef_library_image:
  .incbin "library.image"
  .globl clef_platforms
clef_platforms:
  .incbin "platforms.bin"
  .byte 0
  .section .note.GNU-stack, "", @progbits

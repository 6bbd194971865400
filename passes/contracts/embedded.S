// Puts the lemmas and the Rocq library inside clefc.
  .section .rodata
  .globl clef_lemmas
clef_lemmas:
  .incbin "proofs/lemmas/floats.smt2"
  .incbin "proofs/lemmas/rounding.smt2"
  .incbin "proofs/lemmas/functions.smt2"
  .incbin "proofs/lemmas/integers.smt2"
  .byte 0
  .globl clef_rocq_rules
clef_rocq_rules:
  .incbin "proofs/rocq/Relational.v"
  .byte 0
  .section .note.GNU-stack, "", @progbits

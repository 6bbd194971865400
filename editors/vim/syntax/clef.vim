if exists('b:current_syntax')
  finish
endif

syntax keyword clefKeyword and as assert begin do done downto elif else end for fun function if in inline internal lazy
syntax keyword clefKeyword let match member module mutable namespace of open override private public rec return static
syntax keyword clefKeyword struct then to type when while with yield
syntax keyword clefBoolean true false
syntax match clefCapitalised "\<\u\w*"
syntax match clefNumber "\<\d[[:alnum:]_]*\%(\.\.\@!\w*\)\=\%([eE]\@<=[-+]\d\+\)\="
syntax match clefCharacter "\w\@<!'\%(\\\w\+\|\\.\|[^\\]\)'"
syntax region clefString start=+"+ skip=+\\.+ end=+"+
syntax region clefString start=+@"+ skip=+""+ end=+"+
syntax region clefString start=+"""+ end=+"""+
syntax region clefAttribute start="\[<" end=">\]" contains=clefString,clefNumber
syntax region clefComment start="(\*)\@!" end="\*)" contains=clefComment,@Spell
syntax match clefLineComment "//.*" contains=@Spell
syntax sync minlines=200

highlight default link clefAttribute PreProc
highlight default link clefBoolean Boolean
highlight default link clefCapitalised Structure
highlight default link clefCharacter Character
highlight default link clefComment Comment
highlight default link clefKeyword Keyword
highlight default link clefLineComment Comment
highlight default link clefNumber Number
highlight default link clefString String

let b:current_syntax = 'clef'

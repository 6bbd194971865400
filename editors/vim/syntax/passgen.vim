" passgen's definition language. Words that may also be names are keywords only where they can be.
if exists('b:current_syntax')
  finish
endif

syntax include @passgenC syntax/c.vim
unlet! b:current_syntax

syntax match passgenProduction "\<\u\w*\>'\="
syntax match passgenNumber "\<\%(0x\x\+\|\d\+\%(\.\d\+\)\=\%([eE][-+]\=\d\+\)\=\)\>"
syntax match passgenOperator "=>\|->\|\.\.\.\|??\|[~@]"
syntax keyword passgenConstant true false none
syntax keyword passgenType int bool real string position dim bind use var table map never
syntax keyword passgenControl if then else match when where is let mutable for in do while with eliminate
syntax keyword passgenDeclaration fn nextgroup=passgenName skipwhite

syntax match passgenDeclaration "^\s*\zs\%(pass\|pipeline\|source\|annotation\|lemma\|trusted\)\>\ze\s\+\h" nextgroup=passgenName skipwhite
syntax match passgenDeclaration "^\s*\zs\%(language\|data\|state\|scoped context\|context\|include\|passgen\|root\)\>\ze\s\+[[:alnum:]"(]"
syntax match passgenDeclaration "\<\%(extends\|carries\|establishes\|consumes\|invalidates\|validates\|after\|before\)\>\ze\s\+\h"
syntax match passgenDeclaration "\<\%(optional\|top_down\|restarts\)\ze\s*;\|\<fix\ze\s\+\%({\|fuel\)\|\<fuel\ze\s\+\d"
syntax match passgenName "\h\w*" contained

syntax match passgenTrait "\s\zs\%(exported\|sequential\|maybe\|later\|linear\|effect\|overflows\|commutes\)\>"
syntax match passgenTrait "\s\zs\%(defines\|each\|means\|stops\|opens\|closes\|handles\|unproved\|of\|on\|default\)\>\ze\s\+[[:alnum:]"(!-]"

syntax region passgenString start=+"+ skip=+\\.+ end=+"+ contains=passgenEscape,passgenHole
syntax match passgenEscape "\\." contained
syntax region passgenHole matchgroup=passgenDelimiter start="{" end="}" contained contains=TOP
syntax region passgenBraces start="{" end="}" contained containedin=passgenHole contains=TOP
syntax region passgenEmbedded matchgroup=passgenDelimiter start="%{" end="%}" keepend contains=@passgenC
syntax region passgenEmbedded matchgroup=passgenDelimiter start="%(" end="%)" keepend contains=@passgenC
syntax match passgenComment "//.*" contains=@Spell
syntax sync fromstart

highlight default link passgenComment Comment
highlight default link passgenConstant Constant
highlight default link passgenControl Statement
highlight default link passgenDeclaration Keyword
highlight default link passgenDelimiter PreProc
highlight default link passgenEscape SpecialChar
highlight default link passgenName Function
highlight default link passgenNumber Number
highlight default link passgenOperator Operator
highlight default link passgenProduction Structure
highlight default link passgenString String
highlight default link passgenTrait StorageClass
highlight default link passgenType Type

let b:current_syntax = 'passgen'

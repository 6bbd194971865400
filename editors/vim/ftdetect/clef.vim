autocmd BufRead,BufNewFile *.clef set filetype=clef
autocmd BufRead,BufNewFile *.fidproj set filetype=toml
autocmd BufRead,BufNewFile *.def set filetype=passgen

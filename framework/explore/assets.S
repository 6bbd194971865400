// The page that explore.c fills in, as strings.
	.section .rodata
	.globl pg_page_html, pg_page_css, pg_page_js
pg_page_html:
	.incbin "framework/explore/page.html"
	.byte 0
pg_page_css:
	.incbin "framework/explore/page.css"
	.byte 0
pg_page_js:
	.incbin "framework/explore/tree.js"
	.incbin "framework/explore/page.js"
	.byte 0
	.section .note.GNU-stack, "", %progbits

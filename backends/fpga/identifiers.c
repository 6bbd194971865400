#include "identifiers.h"

#include <ctype.h>

#include "passes/platform/platform.h"

static const char keywords[] =
    " accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before"
    " begin bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker"
    " class clocking cmos config const constraint context continue cover covergroup coverpoint cross"
    " deassign default defparam design disable dist do edge else end endcase endchecker endclass"
    " endclocking endconfig endfunction endgenerate endgroup endinterface endmodule endpackage endprimitive"
    " endprogram endproperty endsequence endspecify endtable endtask enum event eventually expect export"
    " extends extern final first_match for force foreach forever fork forkjoin function generate genvar"
    " global highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include"
    " initial inout input inside instance int integer interconnect interface intersect join join_any"
    " join_none large let liblist library local localparam logic longint macromodule mailbox matches medium"
    " modport module nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or"
    " output package packed parameter pmos posedge primitive priority process program property protected"
    " pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase"
    " randsequence rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran"
    " rtranif0 rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared semaphore sequence"
    " shortint shortreal showcancelled signed small soft solve specify specparam static string strong"
    " strong0 strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table tagged task this"
    " throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type"
    " typedef union unique unique0 unsigned until until_with untyped use uwire var vectored virtual void"
    " wait wait_order wand weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor ";

const PgString *verilog_identifier(PgContext *context, const char *name) {
  PgBuffer plain = {.arena = &context->arena};
  pg_puts(&plain, !*name || isdigit((unsigned char)*name) ? "t" : "");
  for (; *name; name++) {
    if (isalnum((unsigned char)*name)) {
      pg_write(&plain, name, 1);
    } else {
      pg_puts(&plain, *name == '\'' ? "_next" : "_");
    }
  }
  return pg_string(context, plain.text);
}

bool is_verilog_keyword(const PgString *word) {
  for (const char *space = keywords; space[1]; space = strchr(space + 1, ' ')) {
    if (strncmp(space + 1, word->text, word->length) == 0 && space[1 + word->length] == ' ') {
      return true;
    }
  }
  return false;
}

const PgString *port_for_pin(PgContext *context, const char *pin) {
  PgBuffer name = {.arena = &context->arena};
  for (; *pin; pin++) {
    if (*pin != ']') {
      pg_write(&name, pin, 1);
    }
  }
  if (is_verilog_keyword(verilog_identifier(context, pg_buffer_text(&name)))) {
    pg_puts(&name, "_1");
  }
  return verilog_identifier(context, pg_buffer_text(&name));
}

const PgString *clock_port(PgContext *context) {
  const Pin *clock = platform_of(context)->clock_pin;
  return port_for_pin(context, clock ? clock->name : "clk");
}

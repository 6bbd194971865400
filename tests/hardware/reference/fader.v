// tests/conformance/hardware/fader.clef, with every width chosen by its author.
module top (input clk, input rst, input in_Faster, input in_Slower, output [7:0] out_Level, output out_Wrapped);
  reg [9:0] phase = 0;
  reg [5:0] tick = 0, period = 2;
  wire [5:0] next_period = in_Faster ? 6'd1 : in_Slower ? 6'd40 : period;
  wire [5:0] next_tick = tick + 6'd1;
  wire due = next_tick >= next_period;
  wire [9:0] next_phase = phase + due;
  wire [7:0] ramp = next_phase[9] ? 8'd0 : next_phase[7:0] ^ {8{next_phase[8]}};
  wire [15:0] square = ramp * ramp;
  wire [22:0] cube = square * ramp;
  wire [15:0] smooth = square + {square[14:0], 1'b0} - cube[22:7];

  always @(posedge clk)
    if (rst) {phase, tick, period} <= {10'd0, 6'd0, 6'd2};
    else {phase, tick, period} <= {next_phase, due ? 6'd0 : next_tick, next_period};

  assign out_Level = smooth[15:8];
  assign out_Wrapped = due && next_phase == 0;
endmodule

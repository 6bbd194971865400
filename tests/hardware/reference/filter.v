// examples/hardware/filter.clef, with every width chosen by its author.
module top (input clk, input rst, input signed [11:0] in_Sample, output reg signed [11:0] out_Filtered = 0);
  reg signed [11:0] t1 = 0, t2 = 0, t3 = 0, t4 = 0, t5 = 0, t6 = 0, t7 = 0, t8 = 0;
  wire signed [12:0] p0 = in_Sample + t8, p1 = t1 + t7, p2 = t2 + t6, p3 = t3 + t5;
  wire signed [15:0] five = (p2 <<< 2) + p2;
  wire signed [16:0] nine = (p3 <<< 3) + p3;
  wire signed [13:0] three = (t4 <<< 1) + t4;
  wire signed [18:0] sum = five + (nine <<< 1) + (three <<< 3) - p0 - (p1 <<< 1);
  wire overflows = sum[18] != sum[17];

  always @(posedge clk)
    if (rst) {t1, t2, t3, t4, t5, t6, t7, t8, out_Filtered} <= 0;
    else begin
      {t1, t2, t3, t4, t5, t6, t7, t8} <= {in_Sample, t1, t2, t3, t4, t5, t6, t7};
      out_Filtered <= overflows ? {sum[18], {11{!sum[18]}}} : sum[17:6];
    end
endmodule

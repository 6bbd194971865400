// examples/hardware/uart.clef, with every width chosen by its author.
module top (input clk, input rst, input in_Send, input [7:0] in_Data, input in_Rx,
            output out_Tx, output out_IsBusy, output out_HasByte, output [7:0] out_Received);
  reg sending = 0, receiving = 0;
  reg [8:0] frame = 0;
  reg [7:0] data = 0;
  reg [3:0] left = 0, send_tick = 0, count = 0, receive_tick = 0;

  always @(posedge clk) begin
    if (!sending) begin
      sending <= in_Send;
      frame <= {in_Data, 1'b0};
      left <= 9;
      send_tick <= 0;
    end else if (send_tick != 11) send_tick <= send_tick + 1;
    else begin
      sending <= left != 0;
      frame <= {1'b1, frame[8:1]};
      left <= left - 1;
      send_tick <= 0;
    end
    if (!receiving) begin
      receiving <= !in_Rx;
      count <= 0;
      receive_tick <= 6;
    end else if (receive_tick != 11) receive_tick <= receive_tick + 1;
    else begin
      receiving <= count != 9;
      data <= {in_Rx, data[7:1]};
      count <= count + 1;
      receive_tick <= 0;
    end
    if (rst) begin
      sending <= 0;
      receiving <= 0;
    end
  end

  assign out_Tx = !sending || frame[0];
  assign out_IsBusy = sending;
  assign out_HasByte = receiving && count == 9 && receive_tick == 11 && in_Rx;
  assign out_Received = out_HasByte ? data : 0;
endmodule

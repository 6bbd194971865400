#tbaa_root = #llvm.tbaa_root<id = "Simple C/C++ TBAA">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "omnipotent char", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "item 0 IntegerType(64)", members = {<#tbaa_type_desc, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc1, offset = 0>
module {
  llvm.func @clef_read_line() -> !llvm.ptr
  llvm.func @clef_length(!llvm.ptr) -> i64
  llvm.func @clef_release(!llvm.ptr)
  llvm.func @clef_allocate_array(i32, i64) -> !llvm.ptr
  llvm.func @clef_exit(i64)
  func.func @main.1() -> i64 attributes {llvm.linkage = #llvm.linkage<internal>} {
    %0 = llvm.call @clef_read_line() : () -> !llvm.ptr
    %1 = llvm.call @clef_length(%0) : (!llvm.ptr) -> i64
    llvm.call @clef_release(%0) : (!llvm.ptr) -> ()
    %c3_i64 = arith.constant 3 : i64
    %c8_i32 = arith.constant 8 : i32
    %2 = llvm.call @clef_allocate_array(%c8_i32, %c3_i64) : (i32, i64) -> !llvm.ptr
    %c0_i64 = arith.constant 0 : i64
    %3 = llvm.getelementptr %2[16] : (!llvm.ptr) -> !llvm.ptr, i8
    %4 = llvm.getelementptr %3[%c0_i64] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<8 x i8>
    %c1_i64 = arith.constant 1 : i64
    llvm.store %c1_i64, %4 : i64, !llvm.ptr
    %c1_i64_0 = arith.constant 1 : i64
    %5 = llvm.getelementptr %2[16] : (!llvm.ptr) -> !llvm.ptr, i8
    %6 = llvm.getelementptr %5[%c1_i64_0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<8 x i8>
    %c2_i64 = arith.constant 2 : i64
    llvm.store %c2_i64, %6 : i64, !llvm.ptr
    %c2_i64_1 = arith.constant 2 : i64
    %7 = llvm.getelementptr %2[16] : (!llvm.ptr) -> !llvm.ptr, i8
    %8 = llvm.getelementptr %7[%c2_i64_1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<8 x i8>
    llvm.store %1, %8 : i64, !llvm.ptr
    %c2_i64_2 = arith.constant 2 : i64
    %9 = llvm.getelementptr %2[16] : (!llvm.ptr) -> !llvm.ptr, i8
    %10 = llvm.getelementptr %9[%c2_i64_2] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<8 x i8>
    %11 = llvm.load %10 {tbaa = [#tbaa_tag]} : !llvm.ptr -> i64
    llvm.call @clef_release(%2) : (!llvm.ptr) -> ()
    llvm.call @clef_exit(%11) : (i64) -> ()
    %c0_i64_3 = arith.constant 0 : i64
    return %c0_i64_3 : i64
  }
  llvm.mlir.global internal @clef_image("") {addr_space = 0 : i32, alignment = 8 : i64}
  func.func @clef_main() -> i64 {
    %0 = call @main.1() : () -> i64
    return %0 : i64
  }
}

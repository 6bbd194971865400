#include "machine.h"

static uint16_t tag_of(Netlist_Signal signal) { return pg_node(signal)->tag; }

static Big constant_of(PgContext *context, Netlist_Signal signal) {
  Big value = 0;
  if (!signal) {
    return value;
  }
  if (tag_of(signal) == Netlist_Wide_TAG) {
    big_parse(context, Netlist_Wide_digits(signal)->text, &value);
  } else if (tag_of(signal) == Netlist_Const_TAG) {
    value = big_of_integer(context, Netlist_Const_value(signal));
  } else if (tag_of(signal) == Netlist_Level_TAG) {
    value = Netlist_Level_value(signal);
  }
  return value;
}

static Cell *new_cell(Machine *machine, Cell content) {
  Cell *cell = pg_allocate(&machine->context->arena, sizeof *cell);
  *cell = content;
  return cell;
}

static Cell *cell_of(Machine *machine, Netlist_Signal operand) {
  if (tag_of(operand) == Netlist_Ref_TAG) {
    return (Cell *)pg_table_get(machine->cells, Netlist_Ref_x(operand));
  }
  Big value = constant_of(machine->context, operand);
  int64_t width =
      value < 0 ? 1 + big_length(big_apply(machine->context, BIG_XOR, value, -1)) : big_length(value);
  return new_cell(
      machine, (Cell){.signal = operand, .value = value, .width = width ? width : 1, .is_signed = value < 0});
}

static void add(Machine *machine, const PgList **list, const void *item) {
  *list = pg_list_append(machine->context, *list, pg_pointer(item));
}

// The fields of an operation that are signals. A copy is its own operand.
static void link_operands(Machine *machine, Cell *cell) {
  const PgNode *node = pg_node(cell->signal);
  const PgList *operands = &pg_empty_list;
  for (int field = 0; field < node->production->field_count; field++) {
    PgList items = pg_field_items(node, field);
    for (int64_t i = 0; node->production->fields[field].kind == PG_FIELD_NODE && i < items.count; i++) {
      if (!pg_node(items.items[i].pointer)->production->is_type) {
        add(machine, &operands, cell_of(machine, items.items[i].pointer));
      }
    }
  }
  if (operands->count == 0) {
    add(machine, &operands, cell_of(machine, cell->signal));
  }
  cell->operand_count = operands->count;
  cell->operands = (Cell **)pg_allocate(&machine->context->arena, (size_t)operands->count * sizeof(Cell *));
  for (int64_t i = 0; i < operands->count; i++) {
    cell->operands[i] = cell_at(operands, i);
  }
}

static void fill_memory(Machine *machine, Cell *memory) {
  const PgList *initial = Netlist_Memory_initial(memory->signal);
  memory->words =
      pg_allocate(&machine->context->arena, (size_t)Netlist_Memory_size(memory->signal) * sizeof(Big));
  for (int64_t i = 0; i < initial->count; i++) {
    memory->words[i] = constant_of(machine->context, initial->items[i].pointer);
  }
}

static void add_wire(Machine *machine, Netlist_Wire wire) {
  Netlist_Bounds size = Netlist_Wire_bounds(wire);
  Cell *cell = new_cell(machine, (Cell){.name = Netlist_Wire_x(wire)->name->text,
                                        .signal = Netlist_Wire_value(wire),
                                        .width = Netlist_Bits_width(size),
                                        .is_signed = Netlist_Bits_is_signed(size)});
  pg_table_put(machine->cells, Netlist_Wire_x(wire), cell);
  switch (tag_of(cell->signal)) {
  case Netlist_Input_TAG:
    cell->name = Netlist_Input_port(cell->signal)->text;
    add(machine, &machine->inputs, cell);
    break;
  case Netlist_Register_TAG:
    cell->value = constant_of(machine->context, Netlist_Register_initial(cell->signal));
    add(machine, &machine->registers, cell);
    break;
  case Netlist_Memory_TAG:
    fill_memory(machine, cell);
    break;
  default:
    link_operands(machine, cell);
    add(machine, &machine->wires, cell);
  }
}

static void add_sink(Machine *machine, Netlist_Sink sink) {
  if (pg_node(sink)->tag == Netlist_Output_TAG) {
    Cell *port = new_cell(machine, *cell_of(machine, Netlist_Output_value(sink)));
    port->name = Netlist_Output_port(sink)->text;
    port->signal = Netlist_Output_value(sink);
    link_operands(machine, port);
    add(machine, &machine->wires, port);
    add(machine, &machine->outputs, port);
    return;
  }
  Update *update = pg_allocate(&machine->context->arena, sizeof *update);
  if (pg_node(sink)->tag == Netlist_Next_TAG) {
    *update = (Update){.target = (Cell *)pg_table_get(machine->cells, Netlist_Next_register(sink)),
                       .value = cell_of(machine, Netlist_Next_value(sink))};
  } else {
    *update = (Update){.target = (Cell *)pg_table_get(machine->cells, Netlist_Write_memory(sink)),
                       .enable = cell_of(machine, Netlist_Write_enable(sink)),
                       .address = cell_of(machine, Netlist_Write_address(sink)),
                       .value = cell_of(machine, Netlist_Write_data(sink))};
  }
  add(machine, &machine->updates, update);
}

Machine machine_of(PgContext *context, Netlist_Module netlist) {
  Machine machine = {.context = context,
                     .name = Netlist_Module_name(netlist)->text,
                     .wires = &pg_empty_list,
                     .inputs = &pg_empty_list,
                     .registers = &pg_empty_list,
                     .outputs = &pg_empty_list,
                     .updates = &pg_empty_list,
                     .cells = pg_table(&context->arena, NULL)};
  const PgList *wires = Netlist_Module_wires(netlist);
  const PgList *sinks = Netlist_Module_sinks(netlist);
  for (int64_t i = 0; i < wires->count; i++) {
    add_wire(&machine, wires->items[i].pointer);
  }
  for (int64_t i = 0; i < sinks->count; i++) {
    add_sink(&machine, sinks->items[i].pointer);
  }
  machine.next_values = pg_allocate(&context->arena, (size_t)machine.updates->count * sizeof(Big));
  return machine;
}

// Only the low bits of an index are wired. One that is past the end has no defined item, and takes the last.
static int64_t position_of(PgContext *context, Big index, int64_t count) {
  int64_t position = big_wrap(context, index, big_length(count - 1), false);
  return position < count ? position : count - 1;
}

static Big *word_of(PgContext *context, const Cell *memory, Big address) {
  return &memory->words[position_of(context, address, Netlist_Memory_size(memory->signal))];
}

static Big compute(PgContext *context, const Cell *cell) {
  Big a = cell->operands[0]->value;
  Big b = cell->operand_count > 1 ? cell->operands[1]->value : 0;
  switch (tag_of(cell->signal)) {
  case Netlist_Add_TAG:
    return big_apply(context, BIG_ADD, a, b);
  case Netlist_Sub_TAG:
    return big_apply(context, BIG_ADD, a, -b);
  case Netlist_Mul_TAG:
    return big_apply(context, BIG_MULTIPLY, a, b);
  case Netlist_Div_TAG:
    return big_apply(context, BIG_DIVIDE, a, b);
  case Netlist_Rem_TAG:
    return big_apply(context, BIG_REMAINDER, a, b);
  case Netlist_BitAnd_TAG:
  case Netlist_And_TAG:
    return big_apply(context, BIG_AND, a, b);
  case Netlist_BitOr_TAG:
  case Netlist_Or_TAG:
    return big_apply(context, BIG_OR, a, b);
  case Netlist_BitXor_TAG:
    return big_apply(context, BIG_XOR, a, b);
  case Netlist_ShiftLeft_TAG:
    return b >= cell->width ? 0 : big_apply(context, BIG_SHIFT_LEFT, a, b);
  case Netlist_ShiftRight_TAG:
    return big_apply(context, BIG_SHIFT_RIGHT, a, b);
  case Netlist_Not_TAG:
    return !a;
  case Netlist_Equal_TAG:
    return a == b;
  case Netlist_Less_TAG:
    return big_is_less(a, b);
  case Netlist_Mux_TAG:
    return a ? b : cell->operands[2]->value;
  case Netlist_Select_TAG:
    return cell->operands[1 + position_of(context, a, cell->operand_count - 1)]->value;
  case Netlist_Read_TAG:
    return *word_of(context, cell->operands[0], b);
  default:
    return a;
  }
}

static Big fitted(PgContext *context, const Cell *cell, Big value) {
  return big_wrap(context, value, cell->width, cell->is_signed);
}

void machine_settle(Machine *machine) {
  for (int64_t i = 0; i < machine->wires->count; i++) {
    Cell *cell = cell_at(machine->wires, i);
    cell->value = fitted(machine->context, cell, compute(machine->context, cell));
  }
}

// Memories are written first, since their operands may be registers.
void machine_clock(Machine *machine, bool is_reset) {
  PgContext *context = machine->context;
  for (int64_t i = 0; i < machine->updates->count; i++) {
    const Update *update = machine->updates->items[i].pointer;
    Netlist_Signal initial =
        is_reset && !update->enable ? Netlist_Register_initial(update->target->signal) : NULL;
    machine->next_values[i] =
        initial ? constant_of(context, initial) : fitted(context, update->target, update->value->value);
    if (update->enable && update->enable->value && !is_reset) {
      *word_of(context, update->target, update->address->value) = machine->next_values[i];
    }
  }
  for (int64_t i = 0; i < machine->updates->count; i++) {
    const Update *update = machine->updates->items[i].pointer;
    update->target->value = machine->next_values[i];
  }
}

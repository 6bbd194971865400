// Builds the nodes that take more than one constructor.
#include "grammar.h"
#include "parser.h"

PgBuilder *from(Parser *parser, PgPosition start) {
  bool is_ahead = pg_position_end(start) > pg_position_end(parser->latest);
  parser->builder->context->position = is_ahead ? start : pg_position_join(start, parser->latest);
  return parser->builder;
}

PgBuilder *at(Parser *parser, PgPosition position) {
  parser->builder->context->position = position;
  return parser->builder;
}

List append(Parser *parser, List list, const void *item) {
  return pg_list_append(parser->builder->context, list, pg_pointer(item));
}

List single(Parser *parser, const void *item) { return append(parser, &pg_empty_list, item); }

List concatenate(Parser *parser, List front, List back) {
  return pg_list_concat(parser->builder->context, front, back);
}

const PgString *text_of(Parser *parser, const char *text) {
  return pg_string(parser->builder->context, text);
}

Syntax_Attribute modifier(Parser *parser, const Token *word) {
  return Syntax_make_Attribute(at(parser, word->position), word->text, &pg_empty_list);
}

Syntax_Term name_term(Parser *parser, const Token *name) {
  return Syntax_make_Name(at(parser, name->position), name->text);
}

Syntax_Term unit_term(Parser *parser, PgPosition start) {
  return Syntax_make_Tupled(from(parser, start), &pg_empty_list);
}

Syntax_Term block_term(Parser *parser, List statements) {
  Syntax_Statement first = statements->items[0].pointer;
  if (statements->count == 1 && pg_node(first)->tag == Syntax_Evaluate_TAG) {
    return Syntax_Evaluate_term(first);
  }
  return Syntax_make_Sequence(from(parser, start_of(first)), statements);
}

Syntax_Term infix_term(Parser *parser, Syntax_Term left, const Token *symbol, Syntax_Term right) {
  Syntax_Term function = name_term(parser, symbol);
  PgBuilder *builder = from(parser, start_of(left));
  if (symbol->kind == TK_CONS) {
    return Syntax_make_Application(builder, function,
                                   Syntax_make_Tupled(builder, append(parser, single(parser, left), right)));
  }
  return Syntax_make_Application(builder, Syntax_make_Application(builder, function, left), right);
}

Syntax_Constant negated(Parser *parser, Syntax_Constant constant) {
  if (pg_node(constant)->tag == Syntax_Fraction_TAG) {
    return Syntax_make_Fraction(parser->builder, -Syntax_Fraction_value(constant),
                                Syntax_Fraction_suffix(constant));
  }
  uint64_t magnitude = (uint64_t)Syntax_Whole_value(constant);
  return Syntax_make_Whole(parser->builder, (int64_t)-magnitude, Syntax_Whole_suffix(constant));
}

static bool is_number(Syntax_Term term) {
  int tag = pg_node(term)->tag == Syntax_Literal_TAG ? pg_node(Syntax_Literal_constant(term))->tag : -1;
  return tag == Syntax_Whole_TAG || tag == Syntax_Fraction_TAG;
}

Syntax_Term prefix_term(Parser *parser, const Token *symbol, Syntax_Term operand) {
  PgBuilder *builder = from(parser, symbol->position);
  if (pg_string_is(symbol->text, "-", 1) && is_number(operand) &&
      pg_position_start(start_of(operand)) == pg_position_end(symbol->position)) {
    return Syntax_make_Literal(builder, negated(parser, Syntax_Literal_constant(operand)),
                               Syntax_Literal_measure(operand));
  }
  PgBuffer name = {.arena = &builder->context->arena};
  pg_printf(&name, "%s%s", symbol->kind == TK_PREFIX ? "" : "~", symbol->text->text);
  return Syntax_make_Application(builder, Syntax_make_Name(builder, text_of(parser, name.text)), operand);
}

Syntax_Pat name_pattern(Parser *parser, PgPosition start, const PgString *name, List arguments) {
  return Syntax_make_NamePattern(from(parser, start), single(parser, name), &pg_empty_list, arguments);
}

Syntax_Binding with_modifiers(Parser *parser, List attributes, Syntax_Binding binding) {
  return Syntax_make_Binding(
      at(parser, start_of(binding)), concatenate(parser, attributes, Syntax_Binding_attributes(binding)),
      Syntax_Binding_head(binding), Syntax_Binding_result(binding), Syntax_Binding_body(binding));
}

static List replace_first(Parser *parser, List list, const void *item) {
  return concatenate(parser, single(parser, item),
                     pg_list_slice(parser->builder->context, list, 1, list->count));
}

Syntax_Statement with_attributes(Parser *parser, List attributes, Syntax_Statement statement) {
  PgBuilder *builder = at(parser, start_of(statement));
  switch (pg_node(statement)->tag) {
  case Syntax_Bindings_TAG: {
    List bindings = Syntax_Bindings_bindings(statement);
    bindings =
        replace_first(parser, bindings, with_modifiers(parser, attributes, bindings->items[0].pointer));
    return Syntax_make_Bindings(builder, Syntax_Bindings_is_recursive(statement), bindings);
  }
  case Syntax_Types_TAG: {
    Syntax_Definition first = Syntax_Types_definitions(statement)->items[0].pointer;
    first = Syntax_make_Definition(at(parser, start_of(first)),
                                   concatenate(parser, attributes, Syntax_Definition_attributes(first)),
                                   Syntax_Definition_path(first), Syntax_Definition_parameters(first),
                                   Syntax_Definition_representation(first), Syntax_Definition_members(first));
    return Syntax_make_Types(builder, replace_first(parser, Syntax_Types_definitions(statement), first));
  }
  case Syntax_Module_TAG:
    return Syntax_make_Module(builder, concatenate(parser, attributes, Syntax_Module_attributes(statement)),
                              Syntax_Module_path(statement), Syntax_Module_body(statement));
  case Syntax_Header_TAG:
    return Syntax_make_Header(builder, concatenate(parser, attributes, Syntax_Header_attributes(statement)),
                              Syntax_Header_path(statement), Syntax_Header_is_namespace(statement));
  default:
    return statement;
  }
}

// `member x.P with get () = …` is the property P, and `set v = …` the method set_P.
static Syntax_Binding accessor(Parser *parser, Syntax_Pat property, Syntax_Binding binding) {
  Syntax_Pat head = Syntax_Binding_head(binding);
  bool is_named =
      pg_node(head)->tag == Syntax_NamePattern_TAG && pg_node(property)->tag == Syntax_NamePattern_TAG;
  const PgString *verb = is_named ? Syntax_NamePattern_path(head)->items[0].pointer : NULL;
  if (!verb || !(pg_string_is(verb, "get", 3) || pg_string_is(verb, "set", 3)) ||
      Syntax_NamePattern_arguments(head)->count == 0) {
    syntax_error(parser, start_of(head), SYNTAX_CODE, "expected `get ()` or `set value`");
  }
  PgContext *context = parser->builder->context;
  List path = Syntax_NamePattern_path(property);
  List arguments = Syntax_NamePattern_arguments(head);
  Syntax_Pat first = arguments->items[0].pointer;
  PgBuffer name = {.arena = &context->arena};
  pg_printf(&name, "%s%s", verb->text[0] == 's' ? "set_" : "",
            ((const PgString *)path->items[path->count - 1].pointer)->text);
  bool is_plain = verb->text[0] == 'g' && pg_node(first)->tag == Syntax_TuplePattern_TAG &&
                  Syntax_TuplePattern_parts(first)->count == 0;
  path = append(parser, pg_list_slice(context, path, 0, path->count - 1), text_of(parser, name.text));
  head = Syntax_make_NamePattern(at(parser, start_of(property)), path, &pg_empty_list,
                                 is_plain ? &pg_empty_list : arguments);
  return Syntax_make_Binding(parser->builder, Syntax_Binding_attributes(binding), head,
                             Syntax_Binding_result(binding), Syntax_Binding_body(binding));
}

List accessors(Parser *parser, List attributes, Syntax_Pat property, List bindings) {
  List members = &pg_empty_list;
  for (int64_t i = 0; i < bindings->count; i++) {
    members =
        append(parser, members,
               with_modifiers(parser, attributes, accessor(parser, property, bindings->items[i].pointer)));
  }
  return members;
}

Syntax_Pat tuple_pattern(Parser *parser, List parts) {
  Syntax_Pat first = parts->items[0].pointer;
  return parts->count == 1 ? first : Syntax_make_TuplePattern(from(parser, start_of(first)), parts);
}

Syntax_Pat cons_pattern(Parser *parser, Syntax_Pat head, Syntax_Pat tail) {
  Syntax_Pat pair = tuple_pattern(parser, append(parser, single(parser, head), tail));
  return name_pattern(parser, start_of(head), text_of(parser, "::"), single(parser, pair));
}

Syntax_Definition completed(Parser *parser, Syntax_Definition head, Syntax_Representation representation,
                            List members) {
  return Syntax_make_Definition(at(parser, start_of(head)), Syntax_Definition_attributes(head),
                                Syntax_Definition_path(head), Syntax_Definition_parameters(head),
                                representation, members);
}

bool has_attribute(List attributes, const char *name) {
  bool is_present = false;
  for (int64_t i = 0; i < attributes->count; i++) {
    is_present |= strcmp(Syntax_Attribute_name(attributes->items[i].pointer)->text, name) == 0;
  }
  return is_present;
}

// They are kept with the last parameter.
List with_requirements(Parser *parser, List parameters, List requirements) {
  if (parameters->count == 0 || requirements->count == 0) {
    return parameters;
  }
  Syntax_Parameter last = parameters->items[parameters->count - 1].pointer;
  last = Syntax_make_Parameter(at(parser, start_of(last)), Syntax_Parameter_name(last),
                               Syntax_Parameter_is_measure(last), requirements);
  return append(parser, pg_list_slice(parser->builder->context, parameters, 0, parameters->count - 1), last);
}

Syntax_Requirement member_requirement(Parser *parser, List owners, List modifiers, const Token *name,
                                      Syntax_TypeTerm signature) {
  return Syntax_make_HasMember(from(parser, name->position), owners, has_attribute(modifiers, "static"),
                               name->text, signature);
}

// What reference.c binds and pushes for every shader.
layout(binding = 0) readonly buffer First { float first[]; };
layout(binding = 1) readonly buffer Second { float second[]; };
layout(binding = 2) buffer Result { float result[]; };
layout(binding = 3) buffer Extra { float extra[]; };
layout(push_constant) uniform Arguments { uint count; uint factor; };

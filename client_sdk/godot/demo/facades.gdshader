// Walls with lit windows, and a bright strip under each roof. The mesh is one unit in size.
shader_type spatial;

const vec2 WINDOW_M = vec2(2.4, 3.4);

varying vec3 place;
varying vec3 facing;
varying float below_roof;
varying flat float building;

float dice(vec2 cell) {
	vec3 mixed = fract(cell.xyx * 0.1031);
	mixed += dot(mixed, mixed.yzx + 33.33);
	return fract((mixed.x + mixed.y) * mixed.z);
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = NORMAL;
	below_roof = (0.5 - VERTEX.y) * length(MODEL_MATRIX[1].xyz);
	building = dice(MODEL_MATRIX[3].xz);
}

void fragment() {
	float wall = step(abs(facing.y), 0.5);
	vec2 grid = vec2(abs(facing.x) > abs(facing.z) ? place.z : place.x, place.y) / WINDOW_M;
	vec2 blur = fwidth(grid);
	vec2 inside = smoothstep(-blur, blur, vec2(0.36, 0.24) - abs(fract(grid) - 0.5));
	float far = smoothstep(0.2, 0.7, max(blur.x, blur.y));
	float chance = dice(floor(grid * vec2(0.5, 1.0)) + floor(building * 90.0));
	float pane = inside.x * inside.y * wall * step(2.5, below_roof);
	float light = mix(pane * smoothstep(0.62, 1.0, chance), 0.06 * wall, far);
	vec3 lamp = mix(vec3(1.0, 0.72, 0.38), vec3(0.6, 0.85, 1.0), step(0.65, building));
	vec3 neon = mix(vec3(0.2, 0.9, 0.9), vec3(1.0, 0.45, 0.75), step(0.5, fract(building * 7.0)));
	float strip = wall * step(0.5, below_roof) * step(below_roof, 1.1);
	vec3 concrete = mix(vec3(0.2, 0.22, 0.3), vec3(0.36, 0.33, 0.38), fract(building * 13.0));
	ALBEDO = concrete * (1.0 - 0.5 * mix(pane, 0.35 * wall, far));
	ROUGHNESS = 0.8;
	EMISSION = lamp * light + neon * strip + vec3(0.3, 0.16, 0.08) * exp(-place.y / 9.0);
}

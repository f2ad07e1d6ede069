// Streets between the blocks, and a line at the edge of the fight.
shader_type spatial;

uniform float block;
uniform float half_width;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 off_centre = abs(fract(place / block) - 0.5) * block;
	float across = min(off_centre.x, off_centre.y);
	float blur = max(fwidth(place.x), fwidth(place.y));
	float road = 1.0 - smoothstep(7.0 - blur, 7.0 + blur, across);
	float kerb = (1.0 - smoothstep(0.0, 0.3 + blur, abs(across - 7.0))) * 0.3 / (0.3 + blur);
	float dash = step(0.5, fract((place.x + place.y) / 7.0));
	float line = (1.0 - smoothstep(0.0, 0.25 + blur, across)) * 0.25 / (0.25 + blur) * dash;
	float edge = 1.0 - smoothstep(0.0, 1.0 + blur, abs(max(abs(place.x), abs(place.y)) - half_width));
	ALBEDO = mix(vec3(0.2, 0.2, 0.26), vec3(0.09, 0.09, 0.13), road);
	ROUGHNESS = 0.9;
	EMISSION = vec3(1.0, 0.6, 0.25) * (kerb + 0.1 * road) + vec3(0.7) * line + vec3(1.0, 0.2, 0.3) * edge;
}

// The material of the level and of rocks.
'use strict';

const STONE_VERTEX = `#include <begin_vertex>
place = (modelMatrix * vec4(position, 1.0)).xyz;`;

const STONE_HEAD = `varying vec3 place;
uniform vec3 focus;
uniform vec4 settings;
float ruled(vec2 at, float apart) {
  vec2 pixel = fwidth(at) / apart + 1e-6;
  vec2 off = abs(fract(at / apart - 0.5) - 0.5) / pixel;
  return (1.0 - min(min(off.x, off.y), 1.0)) * (1.0 - smoothstep(0.03, 0.2, max(pixel.x, pixel.y)));
}
float field(vec2 at, float apart) {
  vec2 pixel = fwidth(at) / apart;
  float shade = fract(sin(dot(mod(floor(at / apart), 289.0), vec2(12.99, 78.23))) * 437.585);
  return (shade - 0.5) * (1.0 - smoothstep(0.1, 0.5, max(pixel.x, pixel.y)));
}
`;

// A face that stands between the camera and the ship is cut away. The rest is darker towards the
// ground, which makes the depth of a street readable. Lines and fields give a sense of speed.
const STONE_FRAGMENT = `vec3 here = -vViewPosition;
vec3 face = cross(dFdx(here), dFdy(here));
if (settings.z > 0.0 && dot(face, here) * dot(face, focus - here) > 0.0 &&
    length(here) < length(focus) + settings.z / 4.0 &&
    distance(normalize(here) * length(focus), focus) < settings.z) discard;
float level = abs(normalize(cross(dFdx(place), dFdy(place))).z);
float rise = smoothstep(settings.x, settings.y + 0.1, place.z);
if (settings.w > 0.0) {
  diffuseColor.rgb = mix(vec3(0.2, 0.29, 0.21), vec3(0.55, 0.53, 0.5), rise * rise) *
      (1.0 + 0.3 * field(place.xy, 240.0) + 0.22 * field(place.xy, 1920.0));
  diffuseColor.rgb *= 1.0 + 0.25 * ruled(place.xy, 30.0) - 0.25 * ruled(place.xy, 240.0);
} else {
  diffuseColor.rgb *= mix(0.27, 0.72, rise) * (1.0 + 0.22 * step(0.9, level) * ruled(place.xy, 10.0));
}`;

class Stone {
  constructor() {
    // The ship that must stay in sight, in the camera's axes.
    this.focus = {value: new THREE.Vector3()};
    // The lowest and highest places, the radius to cut away, and whether it is open country.
    this.settings = {value: new THREE.Vector4()};
  }

  /** @type {(colour: Three, isGround: boolean) => Three} */
  make(colour, isGround) {
    const material = new THREE.MeshPhongMaterial({
      color: colour,
      flatShading: true,
      side: THREE.DoubleSide,
      shininess: 0,
      specular: 0,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    });
    material.defines = isGround ? {GROUND: ''} : {};
    material.onBeforeCompile = (/** @type {Three} */ shader) => {
      Object.assign(shader.uniforms, {focus: this.focus, settings: this.settings});
      const [cut, shade] = STONE_FRAGMENT.split('discard;');
      shader.vertexShader = 'varying vec3 place;\n' +
          shader.vertexShader.replace('#include <begin_vertex>', STONE_VERTEX);
      shader.fragmentShader = STONE_HEAD +
          shader.fragmentShader.replace(
              '#include <color_fragment>', `${cut}discard;\n#ifdef GROUND${shade}\n#endif`);
    };
    return material;
  }
}

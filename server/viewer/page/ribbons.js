// Lines with a width in pixels, which WebGL does not draw by itself. They are laid anew for each
// frame, and show faintly through walls.
'use strict';

/** @typedef {number | number[]} Along A number, or a pair for the first and the last point. */

class Ribbons {
  /**
   * @param {Three} scene
   * @param {Three} camera
   */
  constructor(scene, camera) {
    this.camera = camera;
    /** @type {number[]} */
    this.positions = [];
    /** @type {number[]} */
    this.tints = [];
    this.perPixel = 1;
    this.meshes = [0.3, 1].map((strength) => {
      const mesh = new THREE.Mesh(new THREE.BufferGeometry(), new THREE.ShaderMaterial({
        vertexShader: `attribute vec4 tint; varying vec4 colour;
            void main() {
              colour = tint;
              gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
            }`,
        fragmentShader: `varying vec4 colour;
            void main() { gl_FragColor = vec4(colour.rgb, colour.a * ${strength.toFixed(2)}); }`,
        transparent: true,
        side: THREE.DoubleSide,
        depthWrite: false,
        depthFunc: strength < 1 ? THREE.GreaterDepth : THREE.LessEqualDepth,
      }));
      mesh.frustumCulled = false;
      mesh.renderOrder = 1;
      scene.add(mesh);
      return mesh;
    });
  }

  /** @param {number} viewHeight */
  begin(viewHeight) {
    this.positions = [];
    this.tints = [];
    this.perPixel = 2 * Math.tan(THREE.Math.degToRad(this.camera.fov / 2)) / viewHeight;
  }

  /** @param {Vector} at */
  metresPerPixel(at) {
    return this.perPixel * at.distanceTo(this.camera.position);
  }

  /** @type {(points: Vector[], colour: Three, width: Along, alpha?: Along) => void} */
  line(points, colour, width, alpha = 1) {
    const rgb = new THREE.Color(colour).toArray();
    /** @type {(value: Along, i: number) => number} */
    const along = (value, i) =>
        Array.isArray(value) ? THREE.Math.lerp(value[0], value[1], i / (points.length - 1)) : value;
    const edges = points.map((at, i) => {
      const tangent =
          points[Math.min(i + 1, points.length - 1)].clone().sub(points[Math.max(i - 1, 0)]);
      const side = tangent.cross(at.clone().sub(this.camera.position))
                       .setLength(along(width, i) * this.metresPerPixel(at) / 2);
      return [at.clone().add(side), at.clone().sub(side)];
    });
    for (let i = 1; i < points.length; ++i) {
      for (const [row, side] of [[i - 1, 0], [i - 1, 1], [i, 0], [i, 0], [i - 1, 1], [i, 1]]) {
        this.positions.push(...edges[row][side].toArray());
        this.tints.push(...rgb, along(alpha, row));
      }
    }
  }

  /** @type {(from: Vector, vector: Vector, colour: string, width: number) => void} */
  arrow(from, vector, colour, width) {
    if (vector.length() < 0.5) return;
    const tip = from.clone().add(vector);
    const head = Math.min(vector.length() / 2, 16 * this.metresPerPixel(tip));
    const neck = tip.clone().sub(vector.clone().setLength(head));
    this.line([from, neck], colour, width);
    this.line([neck, tip], colour, [2.2 * width + 5, 0]);
  }

  /**
   * A circle that faces the camera.
   * @type {(centre: Vector, radius: number, colour: string, width: number, alpha?: number) => void}
   */
  ring(centre, radius, colour, width, alpha = 1) {
    const SIDES = 24;
    const points = Array.from({length: SIDES + 1}, (_, i) => {
      const angle = 2 * Math.PI * i / SIDES;
      return new THREE.Vector3(Math.cos(angle), Math.sin(angle), 0)
          .multiplyScalar(radius)
          .applyQuaternion(this.camera.quaternion)
          .add(centre);
    });
    this.line(points, colour, width, alpha);
  }

  /**
   * @type {(centre: Vector, pixels: number, colour: string, width: number, alpha?: number) =>
   *     void}
   */
  mark(centre, pixels, colour, width, alpha = 1) {
    this.ring(centre, pixels * this.metresPerPixel(centre), colour, width, alpha);
  }

  end() {
    this.meshes[0].geometry.dispose();
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(this.positions, 3));
    geometry.setAttribute('tint', new THREE.Float32BufferAttribute(this.tints, 4));
    for (const mesh of this.meshes) mesh.geometry = geometry;
  }
}

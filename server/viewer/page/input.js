// The player's keyboard, mouse and gamepad, as one stick.
'use strict';

const DEAD_ZONE = 0.12;
// The mouse deflects the stick by this much for each pixel, and the stick springs back in this
// time.
const MOUSE_GAIN = 0.012;
const MOUSE_SPRING_S = 0.15;
// A key reaches its full deflection over this time, so that a tap is a small correction.
const KEY_RISE_S = 0.25;

const CALLS = ['attack_my_target', 'cover_me', 'break', 'rejoin', 'engage'];
// Of a gamepad's standard layout: up, down, left, right, and Y.
const CALL_BUTTONS = [12, 13, 14, 15, 3];

class Input {
  /** @param {() => boolean} isFlying */
  constructor(isFlying) {
    /** @type {Map<string, number>} When each was pressed. */
    this.held = new Map();
    /** @type {Set<string>} Those pressed since the last reading, however briefly. */
    this.tapped = new Set();
    /** @type {boolean[]} */
    this.buttons = [];
    this.mouse = {x: 0, y: 0};
    this.readAt = performance.now();
    const view = byId('view');
    const press = (/** @type {string} */ code) => {
      this.tapped.add(code);
      this.held.set(code, performance.now());
    };
    addEventListener('keydown', (event) => {
      if (!isFlying() || event.ctrlKey || event.metaKey ||
          !/^(Key|Arrow|Digit|Shift|Space)/.test(event.code))
        return;
      event.preventDefault();
      if (!event.repeat) press(event.code);
    });
    addEventListener('keyup', ({code}) => this.held.delete(code));
    addEventListener('blur', () => this.held.clear());
    byId('scene')?.addEventListener('click', () => isFlying() && view.requestPointerLock());
    addEventListener('mousedown', () => document.pointerLockElement && press('Mouse'));
    addEventListener('mouseup', () => this.held.delete('Mouse'));
    addEventListener('mousemove', ({movementX, movementY}) => {
      if (!document.pointerLockElement) return;
      this.mouse.x = clamp(this.mouse.x + MOUSE_GAIN * movementX, -1.5, 1.5);
      this.mouse.y = clamp(this.mouse.y + MOUSE_GAIN * movementY, -1.5, 1.5);
    });
  }

  /** @param {boolean} isAircraft */
  read(isAircraft) {
    const now = performance.now();
    const pad = [...navigator.getGamepads()].find((one) => one?.connected);
    const isDown = (/** @type {string} */ code) => this.held.has(code) || this.tapped.has(code);
    const key = (/** @type {string} */ code) => isDown(code) ?
        clamp(0.3 + (now - (this.held.get(code) ?? now)) / 1000 / KEY_RISE_S, 0, 1) :
        0;
    const axis = (/** @type {number} */ index) => {
      const value = pad?.axes[index] ?? 0;
      return Math.sign(value) * Math.max(Math.abs(value) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
    };
    const button = (/** @type {number} */ index) => pad?.buttons[index]?.value ?? 0;
    const isNew = (/** @type {number} */ index) => button(index) > 0.5 && !this.buttons[index];

    const across = key('ArrowRight') - key('ArrowLeft') + this.mouse.x + axis(2);
    const aside = key('KeyD') - key('KeyA') + axis(0);
    // An aircraft's stick is pulled back to climb.
    const raise = (key('ArrowUp') - key('ArrowDown') - axis(3)) * (isAircraft ? -1 : 1);
    const stick = {
      pitch: raise - this.mouse.y,
      yaw: isAircraft ? aside : across,
      roll: isAircraft ? across : key('KeyE') - key('KeyQ') + button(1) - button(2),
      ahead: key('KeyW') - key('KeyS') - axis(1),
      right: isAircraft ? 0 : aside,
      up: key('KeyR') - key('KeyF') + button(5) - button(4),
      boost: isDown('ShiftLeft') || isDown('ShiftRight') || button(6) > 0.5,
      fire: isDown('Space') || isDown('Mouse') || button(7) > 0.5,
      call: CALLS.find((_, i) => this.tapped.has(`Digit${i + 1}`) || isNew(CALL_BUTTONS[i])) ?? '',
    };
    const pauses = this.tapped.has('KeyP') || isNew(9);
    const spring = Math.exp((this.readAt - now) / 1000 / MOUSE_SPRING_S);
    this.mouse = {x: this.mouse.x * spring, y: this.mouse.y * spring};
    this.readAt = now;
    this.buttons = pad?.buttons.map(({value}) => value > 0.5) ?? [];
    this.tapped.clear();
    return {stick, pauses};
  }
}

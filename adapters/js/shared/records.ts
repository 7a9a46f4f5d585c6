// The inputs and outputs of each operation, for the JSDoc comments. Nothing here runs.

export type Vector = number[];
export type Matrix = number[][];
/** In the order x, y, z, w. */
export type Quaternion = number[];

export interface Circle {
  type: "circle";
  center: Vector;
  radius: number;
}
export interface Sphere {
  type: "sphere";
  center: Vector;
  radius: number;
}
export interface Capsule {
  type: "capsule";
  p0: Vector;
  p1: Vector;
  radius: number;
}
export interface Cylinder {
  type: "cylinder";
  p0: Vector;
  p1: Vector;
  radius: number;
}
export interface Polygon {
  type: "polygon";
  vertices: Vector[];
  radius?: number;
}
export interface Box {
  type: "box";
  center: Vector;
  half_extents: Vector;
  rotation?: Quaternion;
  radius?: number;
}
export interface Cone {
  type: "cone";
  p0: Vector;
  p1: Vector;
  radius: number;
}
export interface Ellipsoid {
  type: "ellipsoid";
  center: Vector;
  radii: Vector;
  rotation?: Quaternion;
}
export interface Plane {
  type: "plane";
  point: Vector;
  normal: Vector;
}
export interface Hull {
  type: "hull";
  vertices: Vector[];
  radius?: number;
  center?: Vector;
  rotation?: Quaternion;
}
export interface Mesh {
  type: "mesh";
  vertices: Vector[];
  triangles: number[][];
  center?: Vector;
  rotation?: Quaternion;
}
export interface Compound<Part> {
  type: "compound";
  parts: (Part | Compound<Part>)[];
}

export type Shape2d = Circle | Capsule | Polygon;
export type Convex3d = Sphere | Capsule | Cylinder | Cone | Box | Ellipsoid | Hull | Plane;
export type Shape3d = Convex3d | Mesh;

export interface Motion2d {
  velocity: Vector;
  angular_velocity: number;
}
export interface Motion3d {
  velocity: Vector;
  angular_velocity: Vector;
}
export interface Body2d extends Motion2d {
  mass: number;
  inertia: number;
  position: Vector;
}
export interface Body3d extends Motion3d {
  mass: number;
  /** In the body's own axes: a tensor, or three moments of which a 0 locks its axis. */
  inertia: Matrix | Vector;
  position: Vector;
  rotation?: Quaternion;
}
export interface ShapedBody extends Motion2d {
  shape: Shape2d;
  density: number;
  restitution: number;
}

export interface MassInput<Shape> {
  shape: Shape | Compound<Shape>;
  density: number;
}
export interface ContactInput<Shape> {
  a: Shape;
  b: Shape;
}

export interface CastInput<Shape> extends ContactInput<Shape> {
  translation: Vector;
}

export type Combine = "min" | "max" | "average" | "multiply" | "geometric_mean";
export interface CollideInput {
  a: ShapedBody;
  b: ShapedBody;
  combine?: Combine;
}

export interface ImpulseInput<Body> {
  a: Body;
  b: Body;
  point: Vector;
  point_b?: Vector;
  normal: Vector;
  restitution: number;
  friction?: number;
  law?: "newton" | "tangential" | "poisson" | "stronge";
}

export interface SimultaneousInput<Body> {
  bodies: Body[];
  contacts: { a: number; b: number; point: Vector; normal: Vector }[];
  restitution: number;
}

/** A contact between the bodies with indices `a` and `b`. Its normal is unit. */
export interface Contact {
  a: number;
  b: number;
  point: Vector;
  pointB: Vector;
  normal: Vector;
}

/** What the impulse and simultaneous operations have in common, so that one staging serves them. */
export interface Impact<Body> {
  bodies: Body[];
  contacts: Contact[];
  restitution: number;
  friction: number;
}

export interface SceneBody<Shape, Spin> {
  shape: Shape;
  density: number;
  velocity: Vector;
  angular_velocity: Spin;
  /** Only a 3D hinge has its `axis`. */
  hinge?: { point: Vector; axis: Vector };
}

export interface SceneInput {
  gravity: Vector;
  bodies: SceneBody<Shape2d | Shape3d, number | Vector>[];
  friction: number;
  restitution: number;
  step: number;
  steps_per_sample: number;
  samples: number;
}

/** A scene as an engine is given it. Each shape is relative to its body's `origin`, in world axes. */
export interface Scene<Shape, Spin> extends Omit<SceneInput, "bodies"> {
  bodies: (SceneBody<Shape, Spin> & { origin: Vector })[];
  /** Whether to turn on continuous collision. */
  fast: boolean;
}
export type Scene2d = Scene<Shape2d, number>;
export type Scene3d = Scene<Sphere | Capsule | Cylinder | Box, Vector>;

export interface Pose {
  /** Of the centre of mass. */
  position: Vector;
  rotation: number | Quaternion;
}

/** An engine's world, with a scene in it. */
export interface Stepper {
  step(): void;
  poses(): Pose[];
}

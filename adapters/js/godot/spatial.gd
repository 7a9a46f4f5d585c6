# A space of Godot's default 3D engine, which is its own binding of Bullet.
extends Reference

var space := PhysicsServer.space_create()
var bodies := []
var joints := []  # and after them the static bodies that they hold on to
var shapes := []


func _init(request: Dictionary) -> void:
	var gravity := vector(request.gravity)
	PhysicsServer.space_set_active(space, true)
	PhysicsServer.area_set_param(space, PhysicsServer.AREA_PARAM_GRAVITY, gravity.length())
	PhysicsServer.area_set_param(space, PhysicsServer.AREA_PARAM_GRAVITY_VECTOR, gravity.normalized())
	PhysicsServer.area_set_param(space, PhysicsServer.AREA_PARAM_LINEAR_DAMP, 0)
	PhysicsServer.area_set_param(space, PhysicsServer.AREA_PARAM_ANGULAR_DAMP, 0)
	for given in request.bodies:
		add_body(given, request)


static func vector(given: Array) -> Vector3:
	return Vector3(given[0], given[1], given[2])


static func placement(given: Dictionary) -> Transform:
	var q: Array = given.rotation
	return Transform(Basis(Quat(q[0], q[1], q[2], q[3])), vector(given.position))


func create_shape(given: Dictionary) -> Shape:
	var shape: Shape = ClassDB.instance(given.type.capitalize() + "Shape")
	shape.set("radius", given.get("radius"))
	shape.set("height", given.get("height"))
	if given.has("half_extents"):
		shape.set("extents", vector(given.half_extents))
	shapes.append(shape)
	return shape


# A pair gets the smaller of two frictions, and the sum of two bounces.
func add_body(given: Dictionary, request: Dictionary) -> void:
	var body := PhysicsServer.body_create(PhysicsServer.BODY_MODE_RIGID if given.mass > 0 else PhysicsServer.BODY_MODE_STATIC)
	bodies.append(body)
	PhysicsServer.body_add_shape(body, create_shape(given.shape).get_rid())
	PhysicsServer.body_set_state(body, PhysicsServer.BODY_STATE_TRANSFORM, placement(given))
	if given.mass > 0:
		PhysicsServer.body_set_param(body, PhysicsServer.BODY_PARAM_MASS, given.mass)
	PhysicsServer.body_set_space(body, space)
	PhysicsServer.body_set_param(body, PhysicsServer.BODY_PARAM_FRICTION, request.friction)
	PhysicsServer.body_set_param(body, PhysicsServer.BODY_PARAM_BOUNCE, request.restitution / 2)
	PhysicsServer.body_set_param(body, PhysicsServer.BODY_PARAM_LINEAR_DAMP, 0)
	PhysicsServer.body_set_param(body, PhysicsServer.BODY_PARAM_ANGULAR_DAMP, 0)
	PhysicsServer.body_set_state(body, PhysicsServer.BODY_STATE_LINEAR_VELOCITY, vector(given.velocity))
	PhysicsServer.body_set_state(body, PhysicsServer.BODY_STATE_ANGULAR_VELOCITY, vector(given.angular_velocity))
	PhysicsServer.body_set_state(body, PhysicsServer.BODY_STATE_CAN_SLEEP, false)
	PhysicsServer.body_set_enable_continuous_collision_detection(body, request.fast)
	if given.has("hinge"):
		pin(body, placement(given), placement(given.hinge))


# To a static body, since a hinge to no body takes its axis in the world from the body's own frame.
func pin(body: RID, pose: Transform, hinge: Transform) -> void:
	var ground := PhysicsServer.body_create(PhysicsServer.BODY_MODE_STATIC)
	PhysicsServer.body_set_space(ground, space)
	joints = [PhysicsServer.joint_create_hinge(body, pose.inverse() * hinge, ground, hinge)] + joints + [ground]


# For each body: position and rotation.
func state() -> Array:
	var numbers := []
	for body in bodies:
		var pose: Transform = PhysicsServer.body_get_state(body, PhysicsServer.BODY_STATE_TRANSFORM)
		var q := pose.basis.get_rotation_quat()
		numbers += [pose.origin.x, pose.origin.y, pose.origin.z, q.x, q.y, q.z, q.w]
	return numbers


func release() -> void:
	for id in joints + bodies + [space]:
		PhysicsServer.free_rid(id)

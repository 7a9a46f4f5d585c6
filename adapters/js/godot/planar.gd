# A space of Godot's own 2D engine, and the queries on its bodies.
extends Reference

var space := Physics2DServer.space_create()
var bodies := []
var joints := []
var shapes := []


func _init(request: Dictionary) -> void:
	var gravity := vector(request.gravity)
	Physics2DServer.space_set_active(space, true)
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_GRAVITY, gravity.length())
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_GRAVITY_VECTOR, gravity.normalized())
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_LINEAR_DAMP, 0)
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_ANGULAR_DAMP, 0)
	for given in request.bodies:
		add_body(given, request)


static func vector(given: Array) -> Vector2:
	return Vector2(given[0], given[1])


static func placement(shape: Dictionary) -> Transform2D:
	return Transform2D(shape.angle, vector(shape.center))


func create_shape(given: Dictionary) -> Shape2D:
	var shape: Shape2D
	if given.has("vertices"):
		var points := PoolVector2Array()
		for vertex in given.vertices:
			points.append(vector(vertex))
		shape = ConvexPolygonShape2D.new()
		shape.set("points", points)
	else:
		shape = CapsuleShape2D.new() if given.has("height") else CircleShape2D.new()
		shape.set("radius", given.radius)
		shape.set("height", given.get("height"))
	shapes.append(shape)
	return shape


# A pair gets the smaller of two frictions, and the sum of two bounces.
func add_body(given: Dictionary, request: Dictionary) -> void:
	var body := Physics2DServer.body_create()
	bodies.append(body)
	Physics2DServer.body_set_space(body, space)
	# A ray that hits a body without an owner corrupts the heap.
	Physics2DServer.body_attach_object_instance_id(body, get_instance_id())
	for shape in given.shapes:
		Physics2DServer.body_add_shape(body, create_shape(shape).get_rid(), placement(shape))
	if given.mass > 0:
		Physics2DServer.body_set_param(body, Physics2DServer.BODY_PARAM_MASS, given.mass)
		# Once a body is given an inertia, only a change of mode makes the solver see its mass.
		Physics2DServer.body_set_mode(body, Physics2DServer.BODY_MODE_RIGID)
		Physics2DServer.body_set_param(body, Physics2DServer.BODY_PARAM_INERTIA, given.get("inertia", 0))
	else:
		Physics2DServer.body_set_mode(body, Physics2DServer.BODY_MODE_STATIC)
	Physics2DServer.body_set_param(body, Physics2DServer.BODY_PARAM_FRICTION, request.friction)
	Physics2DServer.body_set_param(body, Physics2DServer.BODY_PARAM_BOUNCE, request.restitution / 2)
	Physics2DServer.body_set_state(body, Physics2DServer.BODY_STATE_TRANSFORM, Transform2D(0, vector(given.position)))
	Physics2DServer.body_set_state(body, Physics2DServer.BODY_STATE_LINEAR_VELOCITY, vector(given.velocity))
	Physics2DServer.body_set_state(body, Physics2DServer.BODY_STATE_ANGULAR_VELOCITY, given.angular_velocity)
	Physics2DServer.body_set_state(body, Physics2DServer.BODY_STATE_CAN_SLEEP, false)
	if request.fast:
		Physics2DServer.body_set_continuous_collision_detection_mode(body, Physics2DServer.CCD_MODE_CAST_SHAPE)
	if given.has("hinge"):
		joints.append(Physics2DServer.pin_joint_create(vector(given.hinge.point), body))


# For each body: position, angle, velocity and spin.
func state() -> Array:
	var numbers := []
	for body in bodies:
		var pose: Transform2D = Physics2DServer.body_get_state(body, Physics2DServer.BODY_STATE_TRANSFORM)
		var velocity: Vector2 = Physics2DServer.body_get_state(body, Physics2DServer.BODY_STATE_LINEAR_VELOCITY)
		numbers += [pose.origin.x, pose.origin.y, pose.get_rotation(), velocity.x, velocity.y]
		numbers.append(Physics2DServer.body_get_state(body, Physics2DServer.BODY_STATE_ANGULAR_VELOCITY))
	return numbers


func inertia(_request: Dictionary) -> Array:
	return [Physics2DServer.body_get_param(bodies[0], Physics2DServer.BODY_PARAM_INERTIA)]


# Pairs of points, on a and on b.
func contacts(request: Dictionary) -> Array:
	var numbers := []
	var a := create_shape(request.a)
	for point in a.collide_and_get_contacts(placement(request.a), create_shape(request.b), placement(request.b)):
		numbers += [point.x, point.y]
	return numbers


# The point and the normal, or nothing.
func ray(request: Dictionary) -> Array:
	var found := Physics2DServer.space_get_direct_state(space).intersect_ray(vector(request.from), vector(request.to))
	return [] if found.empty() else [found.position.x, found.position.y, found.normal.x, found.normal.y]


# The last fraction that is clear and the first that is not, or nothing for a start in overlap.
func sweep(request: Dictionary) -> Array:
	var query := Physics2DShapeQueryParameters.new()
	query.set_shape(create_shape(request.b))
	query.transform = placement(request.b)
	query.motion = vector(request.translation)
	return Physics2DServer.space_get_direct_state(space).cast_motion(query)


func release() -> void:
	for id in joints + bodies + [space]:
		Physics2DServer.free_rid(id)

# Godot's side of the adapter. A request is a length and that much JSON. Its reply is a count and that many
# doubles, since Godot's JSON keeps only six decimals.
extends SceneTree

const Planar = preload("planar.gd")
const Spatial = preload("spatial.gd")

var peer := StreamPeerTCP.new()


func _initialize() -> void:
	var status := peer.connect_to_host("127.0.0.1", int(OS.get_environment("ADAPTER_PORT")))
	while status == OK and peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	peer.set_no_delay(true)
	serve()


func serve() -> void:
	while true:
		var size := peer.get_data(4)
		if size[0] != OK:
			break
		var header := StreamPeerBuffer.new()
		header.data_array = size[1]
		var request: Dictionary = parse_json(peer.get_utf8_string(header.get_u32()))
		var numbers: Array = yield(respond(request), "completed")
		var reply := StreamPeerBuffer.new()
		reply.put_u32(numbers.size())
		for number in numbers:
			reply.put_double(number)
		if peer.put_data(reply.data_array) != OK:
			break
	quit()


# Each frame takes one step of a sixtieth of a second, times the time scale that it began with.
func respond(request: Dictionary) -> Array:
	Engine.time_scale = 60 * request.step
	yield(self, "idle_frame")
	yield(self, "physics_frame")
	var world = Spatial.new(request) if request.gravity.size() == 3 else Planar.new(request)
	var numbers: Array = world.state()
	for _sample in range(request.samples):
		for _step in range(request.steps_per_sample):
			yield(self, "physics_frame")
		numbers += world.state()
	if request.has("query"):
		numbers = world.call(request.query, request)
	world.release()
	return numbers

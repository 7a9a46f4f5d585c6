# Godot's side of the adapter. A request is a length and that much JSON. Its reply is a count and that many
# doubles, since Godot's JSON keeps only six decimals.
extends SceneTree

const Planar = preload("planar.gd")
const Spatial = preload("spatial.gd")

var peer := StreamPeerTCP.new()
var request := {}
var world: Reference
var steps := 0
var numbers := []


func _initialize() -> void:
	var status := peer.connect_to_host("127.0.0.1", int(OS.get_environment("ADAPTER_PORT")))
	while status == OK and peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	peer.set_no_delay(true)


# A frame takes one step, of a sixtieth of a second times the time scale that the frame began with. So a request
# is read at the end of a frame.
func _idle(_delta: float) -> bool:
	if not request.empty():
		return false
	var size := peer.get_data(4)
	if size[0] != OK:
		quit()
		return true
	var header := StreamPeerBuffer.new()
	header.data_array = size[1]
	request = parse_json(peer.get_utf8_string(header.get_u32()))
	Engine.time_scale = 60 * request.step
	return false


# Runs before each step.
func _iteration(_delta: float) -> bool:
	if request.empty():
		return false
	if steps == 0:
		world = Spatial.new(request) if request.gravity.size() == 3 else Planar.new(request)
	if steps % int(request.steps_per_sample) == 0:
		numbers += world.state()
	steps += 1
	if steps > request.samples * request.steps_per_sample:
		finish()
	return false


func finish() -> void:
	if request.has("query"):
		numbers = world.call(request.query, request)
	var reply := StreamPeerBuffer.new()
	reply.put_u32(numbers.size())
	for number in numbers:
		reply.put_double(number)
	if peer.put_data(reply.data_array) != OK:
		quit()
	world.release()
	world = null
	request = {}
	steps = 0
	numbers = []

from PIL import Image

from data.languages import language
from tests.bot.transcripts import SCRIPTS
from tests.bot.transcripts.recorder import Recorder


async def test_a_lesson_is_written_down_in_its_language_with_its_pictures(server, tmp_path):
    await server.speak("pt-BR")
    recorder = Recorder(server, readers=[server.ann])
    await SCRIPTS["casting-lesson"](server)
    transcript, say = recorder.transcript(), language("pt-BR")
    assert f">>> Ann: [{say('My face')}]" in transcript
    assert transcript.count(say("Write my own…")) == 1
    recorder.save_pictures(tmp_path)
    assert Image.open(tmp_path / "reveal-390.png").width == 390

### Korean. Model-written, and not checked by a native speaker.
### It covers the demo, the stage and the playground. A study's other entries show in English.

## About this language

language-name = 한국어
direction = ltr
language-note = 이 번역은 언어 모델이 작성했습니다.

## The front page

title = Deixis: 색깔 게임
languages = 언어
home-title = 세 가지 색. 어느 것인지 말할 수 있나요?
rules = 두 사람은 같은 세 가지 색을 서로 다른 위치에서 봅니다. 말하는 사람이 목표 색을 설명하면 듣는 사람이 그 색을 클릭합니다.
reference-title = Deixis: 설명 게임
reference-rules = 본 것을 말로 옮기고, 말을 듣고 무엇을 뜻하는지 알아내는 게임입니다.
home-example = 두 초록색 중 더 탁한 것
home-stored = 메시지와 클릭은 연구를 위해 이 서버에 저장됩니다. 개인 정보는 쓰지 마세요.
way-model = 모델과 게임하기
way-model-detail = 이 게임을 한 사람들에게서 색 이름을 배운 신경망입니다.
way-model-absent = 모델은 아직 이 언어를 하지 못합니다.
knows-names = 모델은 한국어로는 색 이름만 압니다. 간단하게 말해 주세요.
knows-nothing = 모델은 이 언어를 배우지 않았습니다. 듣기만 하며, 비슷한 단어로 추측합니다.
way-friend = 친구 초대하기
way-friend-detail = 역할을 고르고 링크를 보내세요. 친구가 링크를 열면 게임이 시작됩니다.
way-stranger = 모르는 사람과 하기
way-stranger-detail = 다음에 들어오는 사람과 번갈아 가며 합니다.
way-stranger-go = 상대 찾기
way-figures = 도형에 이름 붙이기
way-figures-detail = 낯선 도형 여섯 개를 네 번씩 설명하며 말이 짧아지는 것을 확인해 보세요.
way-figures-friend = 친구와
way-figures-stranger = 모르는 사람과
way-figures-model = 모델과 이름 붙이기
way-figures-model-detail = 모델은 도형을 보지 못합니다. 지금까지 불린 이름으로 판단하고, 여러분이 붙인 이름을 배웁니다.
way-pronouns = 대명사 맞히기
way-pronouns-detail = 프랑스어를 읽을 수 있다면 “it”이나 “they”를 어떤 대명사로 옮길지 모델과 겨뤄 보세요.
way-pronouns-go = 대명사 게임 하기
way-about = 사람들이 사물을 말로 옮기는 방식을 연구하는 게임
way-now = 바로 시작
way-now-model = 모델과 함께, 가입 없이.
way-colours = 색에 이름 붙이기
way-researchers = 연구자용
way-study = 직접 연구 진행하기
way-study-detail = 직접 고른 그림이나 색을 쓰고, 링크로 참가자를 모으고, 모든 메시지를 내보내세요. 코딩은 필요 없습니다. 이 서버의 계정이나 비밀 키가 필요하며, 대시보드는 영어입니다.
way-study-new = 연구 설계하기
way-study-dashboard = 대시보드
way-return-game = 내 게임으로 돌아가기
way-return-invitation = 내 초대로 돌아가기
part-speaker = 말하기
part-listener = 듣기
part-turns = 번갈아 하기

## Getting into a game

connecting = 연결 중…
needs-script = 이 게임에는 JavaScript가 필요합니다. 켠 다음 페이지를 새로 고쳐 주세요.
offline = 연결이 끊겼습니다. 다시 연결 중…
unavailable = 서버가 잠시 멈췄습니다. 잃는 것은 없고 시간도 흐르지 않습니다. 다시 연결 중…
pending = 보내려고 기다리는 중…
pending-leave = 서버가 응답하는 대로 나갑니다.
back-home = 처음으로
reload = 새로 고침
play-here = 이 탭에서 하기
invite-title = 친구를 기다리는 중
invite-detail = 이 링크를 보내고, 이 페이지를 열어 두세요.
invite-link = 초대 링크
invite-copy = 복사
invite-copied = 복사됨
invite-local = 이 주소는 이 컴퓨터에서만 열립니다. 친구가 다른 곳에 있다면 친구가 접속할 수 있는 주소로 Deixis를 여세요.
way-uncopied = 브라우저가 링크를 복사하지 못했습니다. 선택되어 있으니 직접 복사하세요.
way-host-away = 친구가 지금 자리에 없습니다. 도착했다고 알려 주세요. 친구가 페이지를 다시 열면 게임이 시작됩니다.
way-own-link = 내가 만든 초대 링크입니다
way-own-link-detail = 링크는 정상이며 아직 사용되지 않았습니다. 친구에게 보내세요.
way-own-link-play = 혼자 양쪽 다 하기
way-next-game = 친구의 다음 게임 기다리기
way-elsewhere = 다른 언어나 다른 게임에서 기다리는 사람이 있습니다. 함께할 수 있습니다:
queue-title = 상대를 찾는 중
queue-detail = 다른 사람이 들어오면 바로 게임이 시작됩니다.
queue-offer = 아직 아무도 오지 않았습니다. 계속 기다리거나 모델과 게임할 수 있습니다.
queue-take-model = 모델과 게임하기
closed-outdated = 오래된 페이지입니다
closed-outdated-detail = 새로 고치면 하던 곳에서 이어집니다.
closed-replaced = 다른 탭에서 열려 있습니다
closed-replaced-detail = 게임은 새 탭에서 계속됩니다. 이 탭을 닫거나 게임을 여기로 다시 가져올 수 있습니다.
closed-taken = 이 게임은 자리가 찼습니다
closed-taken-detail = 이미 두 사람이 이 초대를 사용했습니다. 그중 한 명이라면 게임하던 브라우저에서 열어 주세요.
closed-full = 지금은 서버가 가득 찼습니다
closed-full-detail = 죄송합니다. 이용자가 너무 많습니다. 몇 분 뒤에 다시 시도해 주세요.
try-again = 다시 시도
closed-not-offered = 이용할 수 없는 게임입니다
closed-not-offered-detail = 이 서버에 해당 언어나 상대가 없거나, 상대가 다른 게임을 하고 있습니다.
not-found = 이 주소에는 아무것도 없습니다
not-found-detail = 링크가 잘렸을 수 있습니다. 확인하거나 처음부터 다시 시작하세요.

## A round

round-of = 라운드 { $round }/{ $rounds }
score = { $score }점
you-speak = 말하는 역할
you-listen = 듣는 역할
prompt-describe = 목표 색을 설명하세요
prompt-describe-picture = 목표 그림을 설명하세요
prompt-wait = 설명을 기다리세요
prompt-wait-click = 상대의 선택을 기다리세요
prompt-click = 설명한 색을 클릭하세요
prompt-click-picture = 설명한 그림을 클릭하세요
prompt-right = ✓ 정답
prompt-wrong = ✗ 틀렸습니다
prompt-ready = 준비하세요
awaited-partner = 상대가 준비되기를 기다리는 중…
awaited-pictures = 그림을 불러오는 중…
awaited-retry = 그림을 불러오지 못했습니다. 여러분 탓이 아니며 시간도 흐르지 않습니다. 다시 시도 중…
awaited-retry-open = 그림을 불러오지 못했습니다. 여러분 탓이 아닙니다. 다시 시도 중…
place-left = 왼쪽 색
place-middle = 가운데 색
place-right = 오른쪽 색
place-picture = 그림 { $count }개 중 { $number }번
place-marked = { $place }: { $mark }
mark-target = 목표
mark-found = ✓ 목표
mark-missed = ✗ 선택
mark-pending = 보내는 중…
enlarge = 확대
enlarged = 확대한 그림
enlarged-close = 게임으로 돌아가기
belief = 모델의 추측
belief-later = 클릭하면 모델의 추측이 나타납니다
belief-tiles = 백분율은 모델의 추측입니다.
chat = 채팅
message = 메시지
message-removed = 삭제된 메시지
send = 보내기
hint-speaker = 목표 색을 설명하세요…
hint-speaker-picture = 목표 그림을 설명하세요…
hint-listener = 상대에게 물어보세요…
hint-sent = 메시지를 보냈습니다
note-keys = 키보드로 고르려면 방향키를 누른 뒤 Enter를 누르세요.
who-you = 나
who-partner = 상대
who-model = 모델
typing = { $who } 입력 중
notice-partner-away = 상대의 연결이 끊겼습니다. 진행한 라운드는 인정됩니다. 남은 대기 시간:
notice-partner-idle = 상대가 응답이 없습니다. 진행한 라운드는 인정됩니다. 남은 대기 시간:
notice-you-idle-picture = 아직 계신가요? 게임을 계속하려면 그림을 클릭하세요:
notice-you-idle =
    { $turn ->
        [describe] 아직 계신가요? 게임을 계속하려면 목표를 설명하세요:
        [click] 아직 계신가요? 게임을 계속하려면 색을 클릭하세요:
       *[confirm] 아직 계신가요? 게임을 계속하려면 선택을 확정하세요:
    }
leave = 나가기
leave-title = 이 게임에서 나갈까요?
leave-detail = 다시 들어올 수 없습니다.
stay = 계속하기
leave-confirm = 게임 나가기

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = 서버가 잠시 멈췄습니다. 잃는 것은 없습니다. 다시 연결 중…
awaited-retry-demo = 그림을 불러오지 못했습니다. 다시 시도 중…
awaited-retry-open-demo = 그림을 불러오지 못했습니다. 다시 시도 중…
notice-partner-away-demo = 상대의 연결이 끊겼습니다. 나가거나 기다릴 수 있습니다:
notice-partner-idle-demo = 상대가 응답이 없습니다. 게임 종료까지:

## Refusals

refused-malformed = 서버가 읽지 못했습니다. 다시 시도해 주세요.
refused-empty = 먼저 메시지를 입력하세요.
refused-too-long = 너무 깁니다. { $limit }자 이내로 써 주세요.
refused-too-many = 한 라운드에 보낼 수 있는 메시지를 모두 보냈습니다.
refused-not-allowed = 이 게임의 규칙상 보낼 수 없는 메시지입니다.
refused-too-fast = 한꺼번에 너무 많이 보냈습니다. 천천히 해 주세요.
refused-wrong-round = 이미 끝난 라운드입니다.
refused-not-listener = 듣는 사람만 클릭할 수 있습니다.
refused-not-described = 말하는 사람의 메시지를 본 뒤에 클릭하세요.
refused-already-clicked = 이번 라운드의 색은 이미 선택되었습니다.
refused-already-clicked-picture = 이번 라운드의 그림은 이미 선택되었습니다.
refused-not-playing = 지금은 게임 중이 아닙니다.
refused-not-stored = 서버가 아직 저장하지 못했습니다. 다시 시도 중…
unsent-message = 이전 라운드의 메시지여서 보내지 않았습니다.

## What the model says when it listens

model-unsure = 어느 것인지 잘 모르겠어요. 더 설명해 주실래요?
model-undescribed = 목표는 무슨 색인가요?
model-torn = { $first }인가요, 아니면 { $second }인가요?
model-guessing = 잘 모르겠어서 추측해 볼게요.
model-may-guess = 그래도 모르겠으면 추측할게요.
model-waiting = 천천히 하세요.
model-places = 우리는 색의 위치가 서로 달라요. 무슨 색인가요?
model-no-words = 이건 아직 설명할 말이 없어요. 한번 추측해 보세요.

## The summary

summary-finished = 게임 끝
summary-stopped = 게임이 중단되었습니다
summary-you-left = 이 게임에서 나왔습니다
summary-partner-left = 상대가 나갔습니다
summary-score = { $rounds }번 중 { $right }번 정답
summary-colours = 색
summary-listener = 듣는 사람
summary-model = 모델
summary-note = 모델은 듣는 사람과 같은 설명을 듣고 가장 그럴듯한 색을 골랐습니다.
summary-turns-note = 각 열은 그 플레이어가 듣는 역할이었던 라운드입니다.
way-again = 다시 하기
way-again-friend = 둘 다 다시 하기를 누르면 새 링크 없이 다시 만납니다.
summary-block = 블록
summary-words = 라운드당 단어 수
summary-words-note = 말하는 사람의 단어 수입니다. 대부분은 같은 이름을 쓰게 되면서 말이 줄어듭니다.
summary-decimal = { $whole }.{ $tenth }
condition-far = 쉬움
condition-far-detail = 셋 다 다름
condition-split = 보통
condition-split-detail = 둘이 비슷함
condition-close = 어려움
condition-close-detail = 셋 다 비슷함

## The pronoun game

pronouns-title = Deixis: 대명사 게임
pronouns-rules = 영어 문장과 그 번역을 읽고, 빠진 프랑스어 대명사를 고르세요.
pronouns-prompt = 어떤 대명사가 빠졌나요?
pronouns-english = 영어
pronouns-french = 프랑스어
pronouns-gap = 빠진 대명사
pronouns-choose = 내 선택
pronouns-also = 이 중에 또 맞는 것이 있나요?
pronouns-other = 다른 단어 또는 없음
pronouns-confirm = 확인
pronouns-score = 나 { $you } : { $model } 모델
pronouns-same = ✓ 번역가도 같은 것을 골랐습니다
pronouns-differs = 번역가는 다른 것을 골랐습니다
pronouns-noted = 답이 저장되었습니다
pronouns-pronoun = 대명사
pronouns-chosen-by = 고른 사람
pronouns-translator = 번역가
pronouns-also-yours = 나 (추가 선택)
pronouns-model-written = 이 데모의 문장과 번역은 모델이 작성했습니다.
pronouns-summary = 번역가와 같은 것을 고른 쪽이 1점을 얻습니다. 다른 선택도 똑같이 좋은 프랑스어일 수 있습니다.

## A study's steps

continue = 계속
optional = (선택 사항)
no-demo = 연구용 서버입니다
no-demo-detail = 참여하려면 받은 링크를 여세요.
called-title = 게임이 준비되었습니다
missed-title = 아직 계신가요?

## A study's default texts

study-survey-native = 한국어가 모국어입니까? | 예 | 아니요

## The playground and the stage

way-agent = 또는 번갈아 하기: { $name }
way-chat = 함께 플레이하기: { $name }
way-chat-detail = 채팅 모델 { $name }입니다. 게임의 메시지는 이 모델을 운영하는 외부 서비스로 전송됩니다.
playground = 실험실
playground-detail = 색을 클릭해 바꾸거나 새로 뽑으세요. 설명한 색은 그대로 남습니다.
playground-hint = 색 하나를 설명하세요…
playground-belief = 단어마다 달라지는 모델의 추측
playground-says = 모델이라면 이렇게 말합니다
playground-map = 이 표현이 가리키는 색
playground-map-detail = 가로는 색상이고, 아래로 갈수록 채도가 낮아집니다. 점이 클수록 모델이 그 색을 이렇게 말할 가능성이 높습니다.
playground-untrained = 모델이 배운 게임에는 명도 50%인 색만 있었습니다. 여기에는 더 밝거나 어두운 색이 있어 답이 덜 정확합니다.
playground-speaker = 말하는 사람
playground-listener = 듣는 사람
playground-ask = 원하면 질문해 보세요…
playground-answer = 대답하거나 덧붙이세요…
playground-offline = 서버가 응답하지 않습니다. 입력한 내용은 그대로 있으며, 서버가 돌아오면 결과가 나타납니다.
stage-welcome = 사람 대 모델
stage-score = 청중 { $room } : { $model } 모델
stage-you = { $name }: { $wins }번 정답
stage-join = 함께 참여하세요
stage-nickname = 닉네임
stage-enter = 참여
stage-wait = 참여했습니다. 화면을 보세요.
stage-removed = 진행자가 이름을 삭제했습니다
stage-vote = 어느 색일까요? 휴대폰으로 투표하세요.
stage-your-vote = 내 투표
stage-voted = 현재 { $voted }표
stage-votes = 청중의 투표
stage-reveal = 정답
stage-volunteer = 제가 설명할게요
stage-volunteered = ✓ 설명하겠다고 신청했습니다
stage-model-speaks = 모델이 설명
stage-guest-speaks = { $name } 님이 설명
stage-show = 정답 공개
stage-finish = 끝내기
stage-room-wins = 청중의 승리!
stage-model-wins = 모델의 승리
stage-draw = 무승부
stage-guests = 참여자 { $guests }명
stage-remove = { $name } 삭제
stage-local = 휴대폰에서는 이 주소에 접속할 수 없습니다. --listen 0.0.0.0:3000 옵션으로 Deixis를 시작하고, 휴대폰과 같은 네트워크에서 쓰는 이 컴퓨터의 주소(예: http://192.168.1.20:3000/admin)로 이 페이지를 여세요. 그러면 여기에 QR 코드가 나타납니다.
stage-bad-name = 닉네임은 1~20자여야 합니다.
stage-name-taken = 이미 사용 중인 닉네임입니다. 다른 것을 골라 주세요.
stage-full = 정원이 찼습니다.
stage-not-now = 지금은 할 수 없습니다.
stage-gave-way = 채팅 모델을 사용할 수 없어 내장 모델이 이어서 플레이합니다.
stage-failed = 서버가 처리하지 못했습니다. 다시 시도해 주세요.
stage-colours-rules = 세 가지 색 중 하나를 설명합니다. 모두가 어느 색인지 투표하고, 모델도 함께 맞힙니다.
stage-figures-rules = 같은 낯선 도형들이 되풀이해서 나옵니다. 하나를 설명하면 모두가 어느 것인지 투표합니다.
stage-learns = 모델은 도형을 볼 수 없습니다. 청중이 부르는 이름을 배웁니다.
stage-spoken = 설명에 쓰는 언어: { $language }
stage-keys = 리모컨 또는 키보드: → 또는 스페이스는 다음, ←는 되돌리기, B는 화면 가리기, F는 전체 화면.
stage-round = 라운드 { $round }
stage-vote-figure = 어느 도형일까요? 휴대폰으로 투표하세요.
stage-speaker-gone = 이번 라운드에는 설명할 사람이 없습니다
stage-volunteers = 지원자 { $count }명
stage-no-volunteer = 지원자를 기다리는 중
stage-pass-over = 한 번 더 누르면 { $name } 님을 건너뜁니다.
stage-point = ✓ 1점
stage-tie = ✗ 동률이라 점수 없음
stage-no-point = ✗ 점수 없음
stage-words = 단어 수
stage-called = 지금까지 불린 이름
stage-block = { $block }번째
stage-room = 청중
stage-on-target = 목표 적중
stage-leaders = 참여자 순위
stage-wins = { $wins }번 정답
stage-rank = 내 순위: { $rank }위
stage-shared = { $count }명 공동
stage-new-colours = 새 게임: 색
stage-new-figures = 새 게임: 도형
stage-undo-begin = 라운드 취소
stage-undo-reveal = 정답 공개 취소
stage-undo-remove = 삭제 취소
stage-undo-finish = 게임으로 돌아가기
stage-undo-restart = 이전 게임으로
stage-join-first = 먼저 닉네임으로 참여하세요.
stage-already-in = 이미 다른 닉네임으로 참여했습니다.
stage-no-round = 아직 라운드가 시작되지 않았습니다.
stage-over = 이 게임은 끝났습니다.
stage-too-late = 그 라운드는 이미 끝나서 투표가 반영되지 않았습니다.
stage-not-described = 아직 설명이 없습니다.
stage-speaker-votes = 설명하는 사람은 투표하지 않습니다.
stage-not-speaker = 이번 라운드에 설명하는 사람만 쓸 수 있습니다.
stage-no-such-place = 그런 선택지는 없습니다.
stage-vote-stands = 정답이 이미 공개되어 투표를 바꿀 수 없습니다.
stage-moved-on = 이미 다음으로 넘어가서 방금 누른 것은 적용되지 않았습니다.
stage-guest-gone = 그 참여자는 더 이상 없습니다.
stage-thinking = 모델이 아직 생각 중입니다. 잠시 후 다시 시도하세요.
stage-no-words = 모델은 이 언어로 말할 수 없습니다. 지원자를 불러 주세요.
stage-cannot-see = 이 채팅 모델은 도형을 볼 수 없습니다.
stage-nothing-to-undo = 더 되돌릴 것이 없습니다.

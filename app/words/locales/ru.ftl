### Russian. Model-written, and not checked by a native speaker.
### It covers the demo, the stage and the playground. A study's other entries show in English.

## About this language

language-name = Русский
direction = ltr
language-note = Этот перевод написан языковой моделью.

## The front page

title = Deixis: игра в цвета
languages = Язык
home-title = Три цвета. Сможете объяснить, какой?
rules = Оба игрока видят одни и те же три цвета, но в разном порядке. Говорящий описывает загаданный цвет, а слушающий нажимает на него.
reference-title = Deixis: игра в описания
reference-rules = Игра, в которой нужно описать словами увиденное и понять по словам, о чём речь.
home-example = тот зелёный, что потусклее
home-stored = Сообщения и нажатия сохраняются на этом сервере для исследований. Пожалуйста, не пишите ничего личного.
way-model = Играть с моделью
way-model-detail = Нейросеть, которая научилась называть цвета у людей, игравших в эту игру.
way-model-absent = Модель пока не говорит на этом языке.
knows-names = По-русски модель знает только названия цветов, поэтому пишите проще.
knows-nothing = Модель не учила этот язык. Она только слушает и угадывает по похожим словам.
way-friend = Пригласить друга
way-friend-detail = Выберите роль и получите ссылку. Игра начнётся, когда друг её откроет.
way-stranger = Играть с незнакомцем
way-stranger-detail = Играйте по очереди с тем, кто придёт следующим.
way-stranger-go = Найти партнёра
way-figures = Назовите фигуры
way-figures-detail = Опишите шесть странных фигур по четыре раза и посмотрите, как сокращаются ваши описания.
way-figures-friend = С другом
way-figures-stranger = С незнакомцем
way-figures-model = Назовите их с моделью
way-figures-model-detail = Она не видит фигур. Она помнит, как их называли, и перенимает ваши названия.
way-pronouns = Угадайте местоимение
way-pronouns-detail = Если вы читаете по-французски: каким местоимением перевести «it» или «they»? Сыграйте против модели.
way-pronouns-go = Играть в местоимения
way-about = Игры для изучения того, как люди подбирают слова
way-now = Играть
way-now-model = С моделью, без регистрации.
way-colours = Назовите цвета
way-researchers = Исследователям
way-study = Проведите своё исследование
way-study-detail = Загрузите свои картинки или цвета, пригласите игроков по ссылке и выгрузите все сообщения, без программирования. Нужна учётная запись на этом сервере или его ключ. Панель управления на английском.
way-study-new = Создать исследование
way-study-dashboard = Панель управления
way-return-game = Вернуться в игру
way-return-invitation = Вернуться к приглашению
part-speaker = Говорить
part-listener = Слушать
part-turns = По очереди

## Getting into a game

connecting = Подключение…
needs-script = Для игры нужен JavaScript. Включите его и обновите страницу.
offline = Связь потеряна. Подключаемся снова…
unavailable = Сервер приостановлен. Ничего не потеряно, ваше время не идёт. Подключаемся…
pending = Ваш ход ждёт отправки…
pending-leave = Вы выйдете, как только сервер ответит.
back-home = На главную
reload = Обновить
play-here = Играть в этой вкладке
invite-title = Ждём вашего друга
invite-detail = Отправьте другу эту ссылку и не закрывайте страницу.
invite-link = Ссылка-приглашение
invite-copy = Копировать
invite-copied = Скопировано
invite-local = Этот адрес работает только на этом компьютере. Если друг в другом месте, откройте Deixis по доступному ему адресу.
way-uncopied = Браузер не скопировал ссылку. Она выделена, скопируйте её сами.
way-host-away = Вашего друга сейчас нет. Сообщите, что вы здесь: игра начнётся, когда он снова откроет свою страницу.
way-own-link = Это ваше собственное приглашение
way-own-link-detail = Ссылка работает и ещё не использована. Отправьте её другу.
way-own-link-play = Играть за обоих
way-next-game = Подождать следующую игру друга
way-elsewhere = Кто-то ждёт на другом языке или в другой игре. Можно присоединиться:
queue-title = Ищем партнёра
queue-detail = Игра начнётся, как только придёт кто-нибудь ещё.
queue-offer = Пока никто не пришёл. Можно подождать ещё или сыграть с моделью.
queue-take-model = Играть с моделью
closed-outdated = Эта страница устарела
closed-outdated-detail = Обновите её, чтобы продолжить с того же места.
closed-replaced = Открыто в другой вкладке
closed-replaced-detail = Игра продолжается в новой вкладке. Эту можно закрыть или вернуть игру сюда.
closed-taken = В этой игре нет мест
closed-taken-detail = Этим приглашением уже воспользовались два игрока. Если вы один из них, откройте его в том браузере, где играли.
closed-full = Сервер сейчас переполнен
closed-full-detail = К сожалению, игроков слишком много. Попробуйте снова через несколько минут.
try-again = Попробовать снова
closed-not-offered = Эта игра недоступна
closed-not-offered-detail = На этом сервере нет такого языка или партнёра, либо партнёр занят в другой игре.
not-found = По этому адресу ничего нет
not-found-detail = Возможно, ссылка обрезана. Проверьте её или начните заново.

## A round

round-of = Раунд { $round }/{ $rounds }
score = Счёт: { $score }
you-speak = Вы говорите
you-listen = Вы слушаете
prompt-describe = Опишите загаданный цвет
prompt-describe-picture = Опишите загаданную картинку
prompt-wait = Дождитесь описания
prompt-wait-click = Дождитесь выбора
prompt-click = Выберите описанный цвет
prompt-click-picture = Выберите описанную картинку
prompt-right = ✓ Верно
prompt-wrong = ✗ Неверно
prompt-ready = Приготовьтесь
awaited-partner = Ждём готовности партнёра…
awaited-pictures = Картинки загружаются…
awaited-retry = Картинка не загрузилась. Это не ваша вина, и время не идёт. Пробуем снова…
awaited-retry-open = Картинка не загрузилась. Это не ваша вина. Пробуем снова…
place-left = Цвет слева
place-middle = Цвет посередине
place-right = Цвет справа
place-picture = Картинка { $number } из { $count }
place-marked = { $place }: { $mark }
mark-target = Цель
mark-found = ✓ Цель
mark-missed = ✗ Выбор
mark-pending = Отправка…
enlarge = Крупнее
enlarged = Увеличенные картинки
enlarged-close = Вернуться к игре
belief = Что выбрала бы модель
belief-later = Догадка модели — после вашего выбора
belief-tiles = Проценты показывают, что выбрала бы модель.
chat = Чат
message = Сообщение
message-removed = Сообщение удалено
send = Отправить
hint-speaker = Опишите цвет…
hint-speaker-picture = Опишите картинку…
hint-listener = Задайте вопрос…
hint-sent = Сообщение отправлено
note-keys = Выбор с клавиатуры: стрелки, затем Enter.
who-you = Вы
who-partner = Партнёр
who-model = Модель
typing = { $who } печатает
notice-partner-away = Партнёр не в сети. Ваши раунды всё равно засчитаны. Ждём ещё
notice-partner-idle = Партнёр молчит. Ваши раунды всё равно засчитаны. Ждём ещё
notice-you-idle-picture = Вы здесь? Выберите картинку, чтобы остаться в игре:
notice-you-idle =
    { $turn ->
        [describe] Вы здесь? Опишите загаданное, чтобы остаться в игре:
        [click] Вы здесь? Выберите цвет, чтобы остаться в игре:
       *[confirm] Вы здесь? Подтвердите выбор, чтобы остаться в игре:
    }
leave = Выйти
leave-title = Выйти из игры?
leave-detail = Вернуться в неё будет нельзя.
stay = Остаться
leave-confirm = Выйти из игры

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = Сервер приостановлен. Ничего не потеряно. Подключаемся…
awaited-retry-demo = Картинка не загрузилась. Пробуем снова…
awaited-retry-open-demo = Картинка не загрузилась. Пробуем снова…
notice-partner-away-demo = Партнёр не в сети. Можно выйти или подождать ещё
notice-partner-idle-demo = Партнёр молчит. Если он не ответит, игра закончится через

## Refusals

refused-malformed = Сервер не смог это прочитать. Попробуйте снова.
refused-empty = Сначала введите сообщение.
refused-too-long =
    { $limit ->
        [one] Слишком длинно: не больше { $limit } символа.
       *[other] Слишком длинно: не больше { $limit } символов.
    }
refused-too-many = Больше сообщений в одном раунде отправить нельзя.
refused-not-allowed = Правила этой игры не допускают такого сообщения.
refused-too-fast = Слишком много сразу. Пожалуйста, помедленнее.
refused-wrong-round = Этот раунд уже закончился.
refused-not-listener = Выбирать может только слушающий.
refused-not-described = Дождитесь сообщения говорящего, прежде чем выбирать.
refused-already-clicked = Цвет в этом раунде уже выбран.
refused-already-clicked-picture = Картинка в этом раунде уже выбрана.
refused-not-playing = Сейчас вы не в игре.
refused-not-stored = Сервер пока не смог это сохранить. Пробуем снова…
unsent-message = Сообщение относилось к прошлому раунду, поэтому не отправлено.

## What the model says when it listens

model-unsure = Не могу понять, какой. Можно подробнее?
model-undescribed = Какой цвет загадан?
model-torn = Это { $first } или { $second }?
model-guessing = Не могу понять, поэтому угадываю.
model-may-guess = Если так и не пойму, буду угадывать.
model-waiting = Не торопитесь.
model-places = У нас цвета стоят в разном порядке. Какой это цвет?
model-no-words = Для этой фигуры у меня пока нет слов. Попробуйте угадать.

## The summary

summary-finished = Игра окончена
summary-stopped = Игру пришлось остановить
summary-you-left = Вы вышли из этой игры
summary-partner-left = Партнёр вышел из игры
summary-score = Верно: { $right } из { $rounds }
summary-colours = Цвета
summary-listener = Слушающий
summary-model = Модель
summary-note = Модель получала те же описания, что и слушающий, и выбирала самый вероятный цвет.
summary-turns-note = В каждом столбце — раунды, в которых этот игрок слушал.
way-again = Сыграть ещё
way-again-friend = Если вы оба решите сыграть ещё, новая ссылка не нужна.
summary-block = Блок
summary-words = Слов за раунд
summary-words-note = Считаются слова говорящего. Большинству пар нужно всё меньше слов, когда появляются общие названия.
summary-decimal = { $whole },{ $tenth }
condition-far = Далёкие
condition-far-detail = все три разные
condition-split = Смешанные
condition-split-detail = два похожи
condition-close = Близкие
condition-close-detail = все три похожи

## The pronoun game

pronouns-title = Deixis: игра в местоимения
pronouns-rules = Прочитайте английское предложение и его перевод и выберите пропущенное французское местоимение.
pronouns-prompt = Какое местоимение пропущено?
pronouns-english = Английский
pronouns-french = Французский
pronouns-gap = пропущенное местоимение
pronouns-choose = Ваш выбор
pronouns-also = Подошло бы ещё какое-нибудь из этих?
pronouns-other = Другое слово или никакое
pronouns-confirm = Подтвердить
pronouns-score = Вы { $you } : { $model } Модель
pronouns-same = ✓ Переводчик выбрал то же
pronouns-differs = Переводчик выбрал другое
pronouns-noted = Ответ сохранён
pronouns-pronoun = Местоимение
pronouns-chosen-by = Кто выбрал
pronouns-translator = Переводчик
pronouns-also-yours = Вы, как вариант
pronouns-model-written = Предложения в этой демонстрации и их переводы написаны моделью.
pronouns-summary = Очко получает тот, кто выбрал то же, что и переводчик. Другой вариант может быть ничуть не хуже.

## A study's steps

continue = Дальше
optional = (необязательно)
no-demo = На этом сервере проводятся исследования
no-demo-detail = Чтобы принять участие, откройте полученную ссылку.
called-title = Ваша игра готова
missed-title = Вы ещё здесь?

## A study's default texts

study-survey-native = Русский — ваш родной язык? | Да | Нет

## The playground and the stage

way-agent = Или по очереди с { $name }
way-chat = Играть с { $name }
way-chat-detail = { $name } — это чат-модель. Сообщения вашей игры отправляются внешнему сервису, на котором она работает.
playground = Песочница
playground-detail = Нажмите на цвет, чтобы изменить его, или возьмите новые. Описанный вами цвет останется.
playground-hint = Опишите один из цветов…
playground-belief = Догадка модели, слово за словом
playground-says = Что сказала бы модель
playground-map = К каким цветам подходит фраза
playground-map-detail = Оттенок меняется слева направо, насыщенность убывает книзу. Чем крупнее точка, тем вероятнее, что модель скажет так об этом цвете.
playground-untrained = В играх, на которых училась модель, были цвета только одной светлоты, 50 %. Хотя бы один из этих светлее или темнее, поэтому её ответы менее надёжны.
playground-speaker = Говорящий
playground-listener = Слушающий
playground-ask = Можно задать вопрос…
playground-answer = Ответьте или добавьте…
playground-offline = Сервер не отвечает. Ваш текст сохранён, а ответ появится, когда связь вернётся.
stage-welcome = Зал против модели
stage-score = Зал { $room } : { $model } Модель
stage-you =
    { $wins ->
        [one] { $name }: { $wins } очко
        [few] { $name }: { $wins } очка
       *[many] { $name }: { $wins } очков
    }
stage-join = Присоединяйтесь
stage-nickname = Ваш псевдоним
stage-enter = Войти
stage-wait = Вы в игре. Смотрите на экран.
stage-removed = Ведущий удалил ваше имя
stage-vote = О каком цвете речь? Голосуйте с телефона.
stage-your-vote = Ваш голос
stage-voted = Голосов: { $voted }
stage-votes = Голоса зала
stage-reveal = Ответ
stage-volunteer = Хочу описывать
stage-volunteered = ✓ Вы вызвались описывать
stage-model-speaks = Говорит модель
stage-guest-speaks = Говорит { $name }
stage-show = Показать ответ
stage-finish = Завершить
stage-room-wins = Зал победил!
stage-model-wins = Модель победила
stage-draw = Ничья
stage-guests = В зале: { $guests }
stage-remove = Удалить: { $name }
stage-local = С телефонов этот адрес недоступен. Запустите Deixis с --listen 0.0.0.0:3000 и откройте эту страницу по адресу этого компьютера в сети телефонов, например http://192.168.1.20:3000/admin. Тогда здесь появится QR-код.
stage-bad-name = В псевдониме должно быть от 1 до 20 символов.
stage-name-taken = Этот псевдоним уже занят. Выберите другой.
stage-full = В зале нет мест.
stage-not-now = Сейчас это невозможно.
stage-gave-way = Чат-модель недоступна, поэтому игру продолжает встроенная модель.
stage-failed = Сервер не смог это сделать. Попробуйте снова.
stage-colours-rules = Один из трёх цветов описывают словами. Все голосуют, о каком речь, и модель тоже угадывает.
stage-figures-rules = Одни и те же странные фигуры появляются снова и снова. Одну описывают, и все голосуют, о какой речь.
stage-learns = Модель не видит фигур. Она запоминает, как их называет зал.
stage-spoken = Язык описаний: { $language }
stage-keys = Пульт или клавиатура: → или пробел — дальше, ← — отмена, B — погасить экран, F — во весь экран.
stage-round = Раунд { $round }
stage-vote-figure = О какой фигуре речь? Голосуйте с телефона.
stage-speaker-gone = В этом раунде больше некому описывать
stage-volunteers = Желающих: { $count }
stage-no-volunteer = Ждём желающих
stage-pass-over = { $name } молчит. Нажмите ещё раз, чтобы передать ход.
stage-point = ✓ Очко
stage-tie = ✗ Поровну, без очка
stage-no-point = ✗ Без очка
stage-words = Слов
stage-called = Как её называли
stage-block = Круг { $block }
stage-room = Зал
stage-on-target = На цели
stage-leaders = Лучшие в зале
stage-wins = Верно: { $wins }
stage-rank = Ваше место: { $rank }
stage-shared = делят: { $count }
stage-new-colours = Новая игра: цвета
stage-new-figures = Новая игра: фигуры
stage-undo-begin = Отменить раунд
stage-undo-reveal = Скрыть ответ
stage-undo-remove = Отменить удаление
stage-undo-finish = Вернуться к игре
stage-undo-restart = К прошлой игре
stage-join-first = Сначала войдите под каким-нибудь именем.
stage-already-in = Вы уже в игре под другим именем.
stage-no-round = Раунд ещё не начался.
stage-over = Эта игра окончена.
stage-too-late = Раунд уже закончился, поэтому ваш голос не учтён.
stage-not-described = Описания ещё нет.
stage-speaker-votes = Тот, кто описывает, не голосует.
stage-not-speaker = Писать может только тот, кто описывает.
stage-no-such-place = Такого варианта нет.
stage-vote-stands = Ответ уже показали, поэтому голос изменить нельзя.
stage-moved-on = Игра уже ушла вперёд, и это нажатие ничего не изменило.
stage-guest-gone = Этого участника уже нет в зале.
stage-thinking = Модель ещё думает. Попробуйте чуть позже.
stage-no-words = Модель не говорит на этом языке. Вызовите желающего.
stage-cannot-see = Эта чат-модель не видит фигур.
stage-nothing-to-undo = Отменять больше нечего.

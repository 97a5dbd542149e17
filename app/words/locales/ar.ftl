### Arabic. Model-written, and not checked by a native speaker.
### It covers the demo, the stage and the playground. A study's other entries show in English.
### \u2068 and \u2069 keep a name or an address in its own direction.

## About this language

language-name = العربية
direction = rtl
language-note = كتب هذه الترجمة نموذج لغوي.

## The front page

title = لعبة الألوان: Deixis
languages = اللغة
home-title = ثلاثة ألوان. كيف تصف أحدها؟
rules = يرى اللاعبان الألوان الثلاثة نفسها في مواضع مختلفة. يصف المتحدث اللون الهدف، وينقر عليه المستمع.
reference-title = لعبة الوصف: Deixis
reference-rules = لعبة تصف فيها ما تراه بالكلمات، وتعرف من الكلمات ما المقصود.
home-example = الأخضر الباهت من بين الأخضرين
home-stored = تُحفظ الرسائل والنقرات على هذا الخادم لأغراض البحث. يُرجى عدم مشاركة أي معلومات شخصية.
way-model = العب مع النموذج
way-model-detail = شبكة عصبية تعلّمت أسماء الألوان من أشخاص لعبوا هذه اللعبة.
way-model-absent = لا يتحدث النموذج هذه اللغة بعد.
knows-names = لا يعرف النموذج بالعربية إلا أسماء الألوان، فاجعل وصفك بسيطًا.
knows-nothing = لم يتعلم النموذج هذه اللغة. يستمع فقط، ويخمّن من الكلمات المشابهة.
way-friend = ادعُ صديقًا
way-friend-detail = اختر دورك واحصل على رابط ترسله. تبدأ اللعبة عندما يفتحه صديقك.
way-stranger = العب مع شخص لا تعرفه
way-stranger-detail = تبادل الأدوار مع أول شخص يصل.
way-stranger-go = ابحث عن شريك
way-figures = سمِّ الأشكال
way-figures-detail = صِف ستة أشكال غريبة أربع مرات، ولاحظ كيف تقصر عباراتك.
way-figures-friend = مع صديق
way-figures-stranger = مع شخص لا تعرفه
way-figures-model = سمِّها مع النموذج
way-figures-model-detail = لا يرى النموذج الأشكال. يعتمد على ما سُمّيت به، ويتعلّم أسماءك.
way-pronouns = خمّن الضمير
way-pronouns-detail = إن كنت تقرأ الفرنسية: أي ضمير يقابل «it» أو «they»؟ العب ضد النموذج.
way-pronouns-go = العب لعبة الضمائر
way-about = ألعاب لدراسة كيف يعبّر الناس عن الأشياء بالكلمات
way-now = العب الآن
way-now-model = مع النموذج، دون تسجيل.
way-colours = سمِّ الألوان
way-researchers = للباحثين
way-study = أجرِ دراستك الخاصة
way-study-detail = استخدم صورك أو ألوانك، وادعُ اللاعبين برابط، وصدّر كل رسالة، دون برمجة. تحتاج إلى حساب على هذا الخادم أو إلى مفتاحه. لوحة التحكم بالإنجليزية.
way-study-new = صمّم دراسة
way-study-dashboard = لوحة التحكم
way-return-game = عُد إلى لعبتك
way-return-invitation = عُد إلى دعوتك
part-speaker = تحدّث
part-listener = استمع
part-turns = بالتناوب

## Getting into a game

connecting = جارٍ الاتصال…
needs-script = تحتاج هذه اللعبة إلى JavaScript. يُرجى تفعيله وإعادة تحميل الصفحة.
offline = انقطع الاتصال. جارٍ إعادة الاتصال…
unavailable = توقف الخادم مؤقتًا. لن يضيع شيء ولن يُحسب عليك الوقت. جارٍ إعادة الاتصال…
pending = في انتظار إرسال ما فعلته…
pending-leave = ستغادر فور استجابة الخادم.
back-home = العودة إلى البداية
reload = إعادة التحميل
play-here = العب في علامة التبويب هذه
invite-title = في انتظار صديقك
invite-detail = أرسل إليه هذا الرابط، وأبقِ هذه الصفحة مفتوحة.
invite-link = رابط الدعوة
invite-copy = نسخ
invite-copied = تم النسخ
invite-local = يعمل هذا العنوان على هذا الحاسوب فقط. إن كان صديقك في مكان آخر، فافتح Deixis بعنوان يمكنه الوصول إليه.
way-uncopied = لم ينسخ متصفحك الرابط. إنه محدّد، فانسخه بنفسك.
way-host-away = صديقك ليس هنا الآن. أخبره أنك وصلت: تبدأ اللعبة عندما يفتح صفحته من جديد.
way-own-link = هذه دعوتك أنت
way-own-link-detail = الرابط يعمل ولم يُستخدم بعد. أرسله إلى صديقك.
way-own-link-play = ألعب الدورين بنفسي
way-next-game = انتظر لعبة صديقك التالية
way-elsewhere = هناك من ينتظر بلغة أخرى أو في لعبة أخرى. يمكنك الانضمام إليه:
queue-title = جارٍ البحث عن شريك
queue-detail = تبدأ اللعبة فور وصول شخص آخر.
queue-offer = لم يأتِ أحد بعد. يمكنك مواصلة الانتظار أو اللعب مع النموذج.
queue-take-model = العب مع النموذج
closed-outdated = هذه الصفحة قديمة
closed-outdated-detail = أعد تحميلها لتتابع من حيث توقفت.
closed-replaced = اللعبة مفتوحة في علامة تبويب أخرى
closed-replaced-detail = تستمر اللعبة في علامة التبويب الأحدث. يمكنك إغلاق هذه أو إعادة اللعبة إليها.
closed-taken = اكتمل عدد اللاعبين
closed-taken-detail = استخدم لاعبان هذه الدعوة بالفعل. إن كنت أحدهما، فافتحها في المتصفح الذي لعبت فيه.
closed-full = الخادم ممتلئ الآن
closed-full-detail = عذرًا، عدد اللاعبين كبير جدًا. يُرجى المحاولة بعد بضع دقائق.
try-again = حاول مجددًا
closed-not-offered = هذه اللعبة غير متاحة
closed-not-offered-detail = لا تتوفر هذه اللغة أو هذا الشريك على هذا الخادم، أو أن الشريك مشغول بلعبة أخرى.
not-found = لا يوجد شيء في هذا العنوان
not-found-detail = ربما كان الرابط ناقصًا. تحقق منه أو ابدأ من جديد.

## A round

round-of = الجولة { $round } من { $rounds }
score = النقاط: { $score }
you-speak = أنت المتحدث
you-listen = أنت المستمع
prompt-describe = صِف اللون الهدف
prompt-describe-picture = صِف الصورة الهدف
prompt-wait = انتظر الوصف
prompt-wait-click = انتظر المستمع
prompt-click = انقر على اللون الموصوف
prompt-click-picture = انقر على الصورة الموصوفة
prompt-right = ✓ صحيح
prompt-wrong = ✗ ليس هذا
prompt-ready = استعد
awaited-partner = في انتظار استعداد شريكك…
awaited-pictures = جارٍ تحميل الصور…
awaited-retry = تعذّر تحميل صورة. ليس هذا خطأك ولن يُحسب من وقتك. جارٍ إعادة المحاولة…
awaited-retry-open = تعذّر تحميل صورة. ليس هذا خطأك. جارٍ إعادة المحاولة…
place-left = اللون الأيسر
place-middle = اللون الأوسط
place-right = اللون الأيمن
place-picture = الصورة { $number } من { $count }
place-marked = { $place }: { $mark }
mark-target = الهدف
mark-found = ✓ الهدف
mark-missed = ✗ المختار
mark-pending = جارٍ الإرسال…
enlarge = تكبير
enlarged = الصور مكبّرة
enlarged-close = العودة إلى اللعبة
belief = تخمين النموذج
belief-later = يظهر تخمين النموذج بعد نقرتك
belief-tiles = تُظهر النسب ما قد يخمّنه النموذج.
chat = الدردشة
message = الرسالة
message-removed = حُذفت الرسالة
send = إرسال
hint-speaker = صِف الهدف…
hint-speaker-picture = صِف الهدف…
hint-listener = اسأل المتحدث…
hint-sent = أُرسلت رسالتك
note-keys = للاختيار بلوحة المفاتيح: الأسهم ثم مفتاح الإدخال.
who-you = أنت
who-partner = الشريك
who-model = النموذج
typing = يكتب { $who } الآن
notice-partner-away = شريكك غير متصل. جولاتك محسوبة في كل الأحوال. سننتظر
notice-partner-idle = شريكك لا يرد. جولاتك محسوبة في كل الأحوال. سننتظر
notice-you-idle-picture = هل ما زلت هنا؟ انقر على صورة لتبقى في اللعبة:
notice-you-idle =
    { $turn ->
        [describe] هل ما زلت هنا؟ صِف الهدف لتبقى في اللعبة:
        [click] هل ما زلت هنا؟ انقر على لون لتبقى في اللعبة:
       *[confirm] هل ما زلت هنا؟ أكّد اختيارًا لتبقى في اللعبة:
    }
leave = مغادرة
leave-title = هل تريد مغادرة هذه اللعبة؟
leave-detail = لن تتمكن من العودة إليها.
stay = البقاء
leave-confirm = مغادرة اللعبة

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = توقف الخادم مؤقتًا. لن يضيع شيء. جارٍ إعادة الاتصال…
awaited-retry-demo = تعذّر تحميل صورة. جارٍ إعادة المحاولة…
awaited-retry-open-demo = تعذّر تحميل صورة. جارٍ إعادة المحاولة…
notice-partner-away-demo = شريكك غير متصل. يمكنك المغادرة أو الانتظار حتى
notice-partner-idle-demo = شريكك لا يرد. إن لم يرد فستنتهي اللعبة بعد

## Refusals

refused-malformed = لم يتمكن الخادم من قراءة ذلك. حاول مجددًا.
refused-empty = اكتب رسالة أولًا.
refused-too-long =
    { $limit ->
        [one] النص طويل جدًا: الحد الأقصى حرف واحد.
        [two] النص طويل جدًا: الحد الأقصى حرفان.
        [few] النص طويل جدًا: الحد الأقصى { $limit } أحرف.
        [many] النص طويل جدًا: الحد الأقصى { $limit } حرفًا.
       *[other] النص طويل جدًا: الحد الأقصى { $limit } حرف.
    }
refused-too-many = لا تتسع الجولة لمزيد من الرسائل.
refused-not-allowed = لا تسمح قواعد هذه اللعبة بهذه الرسالة.
refused-too-fast = هذا كثير دفعة واحدة. يُرجى التمهّل.
refused-wrong-round = كانت تلك الجولة قد انتهت.
refused-not-listener = المستمع وحده يمكنه النقر.
refused-not-described = انتظر رسالة المتحدث قبل أن تنقر.
refused-already-clicked = اختير لون هذه الجولة بالفعل.
refused-already-clicked-picture = اختيرت صورة هذه الجولة بالفعل.
refused-not-playing = لست في لعبة الآن.
refused-not-stored = لم يتمكن الخادم من حفظ ذلك بعد. جارٍ إعادة المحاولة…
unsent-message = كانت رسالتك لجولة سابقة، فلم تُرسل.

## What the model says when it listens

model-unsure = لست متأكدًا أيّها تقصد. هل يمكنك التوضيح؟
model-undescribed = ما لون الهدف؟
model-torn = هل هو { $first } أم { $second }؟
model-guessing = لا أستطيع التمييز، لذا سأخمّن.
model-may-guess = إن لم أستطع التمييز بعد ذلك، فسأخمّن.
model-waiting = خذ وقتك.
model-places = ألواننا في مواضع مختلفة. ما لونه؟
model-no-words = ليست لديّ كلمات لهذا الشكل بعد. حاول أن تخمّن.

## The summary

summary-finished = انتهت اللعبة
summary-stopped = توقفت اللعبة
summary-you-left = خرجت من هذه اللعبة
summary-partner-left = غادر شريكك
summary-score = النتيجة: { $right } من { $rounds }
summary-colours = الألوان
summary-listener = المستمع
summary-model = النموذج
summary-note = سمع النموذج الأوصاف نفسها التي سمعها المستمع، واختار اللون الأرجح.
summary-turns-note = يحسب كل عمود الجولات التي كان فيها ذلك اللاعب مستمعًا.
way-again = العب مرة أخرى
way-again-friend = إذا اخترتما اللعب مرة أخرى فستلتقيان دون رابط جديد.
summary-block = المجموعة
summary-words = الكلمات في الجولة
summary-words-note = هذه كلمات المتحدث. يحتاج معظم الشركاء إلى كلمات أقل كلما اتفقوا على أسماء للأشياء.
summary-decimal = { $whole }.{ $tenth }
condition-far = متباعدة
condition-far-detail = الثلاثة مختلفة
condition-split = مختلطة
condition-split-detail = اثنان متشابهان
condition-close = متقاربة
condition-close-detail = الثلاثة متشابهة

## The pronoun game

pronouns-title = لعبة الضمائر: Deixis
pronouns-rules = اقرأ جملة إنجليزية وترجمتها، واختر الضمير الفرنسي الناقص.
pronouns-prompt = ما الضمير الناقص؟
pronouns-english = الإنجليزية
pronouns-french = الفرنسية
pronouns-gap = الضمير الناقص
pronouns-choose = اختيارك
pronouns-also = هل يصلح أيٌّ من هذه أيضًا؟
pronouns-other = كلمة أخرى، أو لا شيء
pronouns-confirm = تأكيد
pronouns-score = أنت { $you } : { $model } النموذج
pronouns-same = ✓ اختار المترجم الضمير نفسه
pronouns-differs = اختار المترجم ضميرًا آخر
pronouns-noted = حُفظت إجابتك
pronouns-pronoun = الضمير
pronouns-chosen-by = من اختاره
pronouns-translator = المترجم
pronouns-also-yours = أنت، أيضًا
pronouns-model-written = جمل هذا العرض وترجماتها كتبها نموذج.
pronouns-summary = تذهب النقطة إلى من اختار ما اختاره المترجم. وقد يكون اختيار آخر سليمًا في الفرنسية بالقدر نفسه.

## A study's steps

continue = متابعة
optional = (اختياري)
no-demo = هذا الخادم مخصص للدراسات
no-demo-detail = للمشاركة، افتح الرابط الذي وصلك.
called-title = لعبتك جاهزة
missed-title = هل ما زلت هنا؟

## A study's default texts

study-survey-native = هل العربية لغتك الأم؟ | نعم | لا

## The playground and the stage

way-agent = أو تبادل الأدوار مع { "\u2068" }{ $name }{ "\u2069" }
way-chat = العب مع { "\u2068" }{ $name }{ "\u2069" }
way-chat-detail = { "\u2068" }{ $name }{ "\u2069" } نموذج محادثة. تُرسل رسائل لعبتك إلى خدمة خارجية تشغّله.
playground = ساحة التجارب
playground-detail = انقر على لون لتغييره، أو اسحب ألوانًا جديدة. يبقى اللون الذي وصفته.
playground-hint = صِف أحد الألوان…
playground-belief = تخمين النموذج، كلمةً كلمة
playground-says = ما كان سيقوله النموذج
playground-map = أين تقع العبارة
playground-map-detail = تتغير درجة اللون أفقيًا، ويقل التشبّع نحو الأسفل. كلما كبرت النقطة زاد احتمال أن يصف النموذج ذلك اللون بهذه العبارة.
playground-untrained = لم تتضمن الألعاب التي تعلّم منها النموذج إلا ألوانًا بإضاءة واحدة هي 50%. أحد هذه الألوان على الأقل أفتح أو أغمق، لذا فإجاباته أقل موثوقية.
playground-speaker = المتحدث
playground-listener = المستمع
playground-ask = اطرح سؤالًا إن شئت…
playground-answer = أجب أو أضف المزيد…
playground-offline = الخادم لا يستجيب. ما كتبته محفوظ، وستظهر الإجابة عند عودته.
stage-welcome = الجمهور ضد النموذج
stage-score = القاعة { $room } : { $model } النموذج
stage-you = نقاط { "\u2068" }{ $name }{ "\u2069" }: { $wins }
stage-join = انضم إلى القاعة
stage-nickname = اسمك المستعار
stage-enter = انضمام
stage-wait = تم انضمامك. تابع الشاشة.
stage-removed = أزال المقدِّم اسمك
stage-vote = أي لون هو المقصود؟ صوّت من هاتفك.
stage-your-vote = صوتك
stage-voted = الأصوات حتى الآن: { $voted }
stage-votes = أصوات القاعة
stage-reveal = الإجابة
stage-volunteer = أودّ أن أتحدث
stage-volunteered = ✓ تطوّعت للتحدث
stage-model-speaks = النموذج يتحدث
stage-guest-speaks = الدور على { "\u2068" }{ $name }{ "\u2069" }
stage-show = اكشف الإجابة
stage-finish = إنهاء
stage-room-wins = فازت القاعة!
stage-model-wins = فاز النموذج
stage-draw = تعادل
stage-guests = في القاعة: { $guests }
stage-remove = إزالة { "\u2068" }{ $name }{ "\u2069" }
stage-local = لا تستطيع الهواتف الوصول إلى هذا العنوان. شغّل Deixis مع { "\u2066" }--listen 0.0.0.0:3000{ "\u2069" }، وافتح هذه الصفحة بعنوان هذا الحاسوب على شبكة الهواتف، مثل { "\u2068" }http://192.168.1.20:3000/admin{ "\u2069" }. سيظهر عندئذ رمز QR هنا.
stage-bad-name = يتكوّن الاسم المستعار من حرف واحد إلى 20 حرفًا.
stage-name-taken = هذا الاسم مستخدم. يُرجى اختيار اسم آخر.
stage-full = القاعة ممتلئة.
stage-not-now = لا يمكن فعل ذلك الآن.
stage-gave-way = نموذج المحادثة غير متاح، لذا يواصل النموذج المدمج اللعب.
stage-failed = لم يتمكن الخادم من تنفيذ ذلك. حاول مجددًا.
stage-colours-rules = يوصف لون من ثلاثة ألوان. يصوّت الجميع للون المقصود، ويخمّن النموذج أيضًا.
stage-figures-rules = تتكرر الأشكال الغريبة نفسها مرة بعد مرة. يوصف أحدها، ويصوّت الجميع للشكل المقصود.
stage-learns = النموذج لا يرى الأشكال، بل يتعلم ما تسميها به القاعة.
stage-spoken = لغة الأوصاف: { $language }
stage-keys = جهاز العرض أو لوحة المفاتيح: المسافة أو السهم الأيمن للمتابعة، والسهم الأيسر للتراجع، وB لإطفاء الشاشة، وF لملئها.
stage-round = الجولة { $round }
stage-vote-figure = أي شكل هو المقصود؟ صوّت من هاتفك.
stage-speaker-gone = لم يعد لهذه الجولة متحدث
stage-volunteers = المتطوعون: { $count }
stage-no-volunteer = في انتظار متطوع
stage-pass-over = اضغط مرة أخرى لتخطي دور { "\u2068" }{ $name }{ "\u2069" }.
stage-point = ✓ نقطة
stage-tie = ✗ تعادل، فلا نقطة
stage-no-point = ✗ لا نقطة
stage-words = الكلمات
stage-called = ما سُمّي به حتى الآن
stage-block = المرة { $block }
stage-room = القاعة
stage-on-target = على الهدف
stage-leaders = الأفضل في القاعة
stage-wins = النقاط: { $wins }
stage-rank = ترتيبك: { $rank }
stage-shared = المتعادلون: { $count }
stage-new-colours = لعبة جديدة: الألوان
stage-new-figures = لعبة جديدة: الأشكال
stage-undo-begin = تراجع عن الجولة
stage-undo-reveal = تراجع عن الكشف
stage-undo-remove = تراجع عن الإزالة
stage-undo-finish = عودة إلى اللعبة
stage-undo-restart = إلى اللعبة السابقة
stage-join-first = انضم أولًا باسم مستعار.
stage-already-in = أنت منضم بالفعل باسم آخر.
stage-no-round = لم تبدأ أي جولة بعد.
stage-over = انتهت هذه اللعبة.
stage-too-late = كانت الجولة قد انتهت، فلم يُحتسب صوتك.
stage-not-described = لم يوصف شيء بعد.
stage-speaker-votes = المتحدث لا يصوّت.
stage-not-speaker = لا يكتب إلا متحدث هذه الجولة.
stage-no-such-place = هذا ليس من الخيارات.
stage-vote-stands = ظهرت الإجابة من قبل، فيبقى صوتك كما هو.
stage-moved-on = كانت اللعبة قد تقدمت، فلم يكن لتلك الضغطة أثر.
stage-guest-gone = لم يعد هذا الضيف في القاعة.
stage-thinking = ما زال النموذج يفكر. حاول بعد لحظة.
stage-no-words = النموذج لا يتحدث هذه اللغة. اطلب متطوعًا.
stage-cannot-see = نموذج الدردشة هذا لا يرى الأشكال.
stage-nothing-to-undo = لم يبقَ ما يمكن التراجع عنه.

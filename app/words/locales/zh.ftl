## Model-written.

language-name = 中文
direction = ltr
language-note = 本页中文由语言模型撰写。

## The front page

title = Deixis：颜色游戏
languages = 语言
home-title = 三种颜色，你能说清是哪一种吗？
rules = 两位玩家看到同样的三种颜色，但位置不同。描述者用文字描述目标颜色，猜测者把它点出来。
reference-title = Deixis：描述游戏
reference-rules = 这个游戏要用文字描述你看到的东西，或者根据文字找出所指的是哪一个。
home-example = 两个绿色里比较暗淡的那个
home-stored = 消息和点击会保存在本服务器上，用于研究。请勿透露个人信息。
way-model = 和模型玩
way-model-detail = 这个神经网络从真人的游戏记录中学会了描述颜色。
way-model-absent = 模型还不会这种语言。
knows-names = 模型只学过这种语言的颜色名称，请说得简单些。
knows-nothing = 模型没有学过这种语言。它只能听，靠相似的词来猜。
way-friend = 邀请朋友
way-friend-detail = 选好角色，把链接发给朋友。对方打开链接，游戏就开始。
way-stranger = 随机匹配
way-stranger-detail = 和下一位到来的玩家轮流描述。
way-stranger-go = 寻找搭档
way-figures = 给图形起名字
way-figures-detail = 六个奇特的图形，各描述四遍，看看你们的说法怎样越变越短。
way-figures-friend = 和朋友玩
way-figures-stranger = 和陌生人玩
way-figures-model = 和模型一起起名字
way-figures-model-detail = 模型看不到图形，只凭它们被叫过的名字来判断，也会学着用你起的名字。
way-pronouns = 猜代词
way-pronouns-detail = 如果你懂法语，还有一个游戏：“it”或“they”该译成哪个代词？和模型比一比。
way-pronouns-go = 玩代词游戏
way-about = 用游戏研究人们怎样描述所见
way-now = 马上开始
way-now-model = 和模型玩，无需注册。
way-colours = 描述颜色
way-researchers = 研究者入口
way-study = 开展你自己的研究
way-study-detail = 使用自己的图片或颜色，用链接招募玩家，导出每一条消息，无需编程。你需要本服务器的账号或密钥。管理后台为英文。
way-study-new = 设计研究
way-study-dashboard = 管理后台
way-return-game = 回到你的游戏
way-return-invitation = 回到你的邀请
part-speaker = 我来描述
part-listener = 我来猜
part-turns = 轮流

## Getting into a game

connecting = 正在连接……
needs-script = 本游戏需要 JavaScript，请开启后刷新页面。
offline = 连接已断开，正在重新连接……
unavailable = 服务器已暂停。内容不会丢失，也不会计时。正在重新连接……
pending = 你的操作正在等待发送……
pending-report = 你的举报正在等待发送……
pending-leave = 服务器一有回应，你就会退出。
back-home = 返回首页
reload = 刷新
play-here = 在此标签页继续
invite-title = 等待朋友加入
invite-detail = 把这个链接发给朋友，并保持本页面打开。
invite-link = 邀请链接
invite-copy = 复制
invite-copied = 已复制
invite-local = 这个地址只能在本机打开。如果朋友在别处，请用对方能访问的地址打开 Deixis。
way-uncopied = 浏览器不允许自动复制。链接已选中，请手动复制。
way-host-away = 你的朋友现在不在。告诉对方你已经来了：对方重新打开页面，游戏就开始。
way-own-link = 这是你自己的邀请链接
way-own-link-detail = 链接有效，而且还没有用掉。把它发给朋友吧。
way-own-link-play = 我自己扮演双方
way-next-game = 等朋友的下一局
way-elsewhere = 有人正在其他语言或游戏中等待，你可以加入：
queue-title = 正在寻找搭档
queue-detail = 一有其他玩家到来，游戏就会开始。
queue-offer = 暂时还没有人来。你可以继续等待，也可以和模型玩。
queue-take-model = 和模型玩
closed-outdated = 页面已过期
closed-outdated-detail = 刷新后即可从刚才的位置继续。
closed-replaced = 已在另一个标签页打开
closed-replaced-detail = 游戏正在较新的标签页中继续。你可以关闭本页，也可以回到这里继续。
closed-taken = 这局游戏已满
closed-taken-detail = 已有两位玩家使用了这个邀请。如果你是其中之一，请用原来的浏览器打开。
closed-full = 服务器暂时已满
closed-full-detail = 抱歉，现在玩的人太多了。请过几分钟再试。
try-again = 重试
closed-not-offered = 无法开始这局游戏
closed-not-offered-detail = 本服务器不提供这种语言或搭档，或者搭档正在进行另一局游戏。
not-found = 找不到这个页面
not-found-detail = 链接可能不完整。请检查链接，或从头开始。

## A round

round-of = 第 { $round } / { $rounds } 轮
game-of = 第 { $game } / { $games } 局
score = 得分 { $score }
you-speak = 你来描述
you-listen = 你来猜
prompt-describe = 请描述目标颜色
prompt-describe-picture = 请描述目标图片
prompt-name = 请描述这个颜色
prompt-name-picture = 请描述这张图片
prompt-wait = 请等待对方描述
prompt-wait-click = 请等待对方选择
prompt-click = 请点击所描述的颜色
prompt-click-picture = 请点击所描述的图片
prompt-guess = 请点击一种颜色
prompt-guess-picture = 请点击一张图片
prompt-right = ✓ 选对了
prompt-wrong = ✗ 不是这个
prompt-over = 猜测者已作出选择
prompt-saved = 回答已保存
prompt-timed-out = 时间到了
prompt-ready = 请准备
awaited-partner = 正在等待搭档准备好……
awaited-pictures = 正在加载图片……
awaited-retry = 有图片未能加载。这不是你的错，也不会占用你的时间。正在重试……
awaited-retry-open = 有图片未能加载。这不是你的错。正在重试……
briefing-title = 你这局游戏的规则
briefing-done = 我准备好了
place-left = 左边的颜色
place-middle = 中间的颜色
place-right = 右边的颜色
place = 第 { $number } 个颜色，共 { $count } 个
place-picture = 第 { $number } 张图片，共 { $count } 张
place-marked = { $place }：{ $mark }
mark-target = 目标
mark-found = ✓ 目标
mark-missed = ✗ 所选
mark-pending = 发送中……
enlarge = 放大
enlarged = 放大的图片
enlarged-close = 返回游戏
belief = 模型会怎么猜
belief-later = 点击后显示模型的猜测
belief-tiles = 百分比是模型的猜测。
chat = 聊天
message = 消息
message-removed = 消息已删除
send = 发送
replies = 可选的回复
hint-speaker = 描述目标颜色……
hint-speaker-picture = 描述目标图片……
hint-single = 你的描述……
hint-listener = 向描述者提问……
hint-sent = 消息已发送
note-keys = 用键盘选择：先按方向键，再按回车。
note-one-message = 每轮只能发送一条消息。
note-no-chat = 这个角色不能发消息。
note-recording = 这些消息是事先记录的，现在没有人在输入。
note-alone = 消息发出后，本轮即结束。
note-late = 时间快到了。
who-you = 你
who-partner = 搭档
who-model = 模型
who-recording = 记录
typing = { $who }正在输入
notice-partner-away = 搭档已掉线，已完成的轮次仍然有效。最多再等
notice-partner-idle = 搭档没有动静，已完成的轮次仍然有效。最多再等
notice-you-idle-picture = 还在吗？请点击一张图片，以免退出游戏：
notice-you-idle-single = 还在吗？请发送描述，以免退出游戏：
notice-you-idle =
    { $turn ->
        [describe] 还在吗？请发送描述，以免退出游戏：
        [click] 还在吗？请点击一种颜色，以免退出游戏：
       *[confirm] 还在吗？请确认一个答案，以免退出游戏：
    }
leave = 退出
leave-title = 要退出这局游戏吗？
leave-detail = 退出后无法重新加入。
stay = 留下
leave-confirm = 退出游戏

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = 服务器已暂停。内容不会丢失。正在重新连接……
awaited-retry-demo = 有图片未能加载。正在重试……
awaited-retry-open-demo = 有图片未能加载。正在重试……
notice-partner-away-demo = 搭档已掉线。你可以退出，或者最多再等
notice-partner-idle-demo = 搭档没有动静。如果一直没有回应，距游戏结束还有

## A round in a group

# The players' names: short, and nothing that a colour, a picture or a real person might be called.
seat-1 = 玩家甲
seat-2 = 玩家乙
seat-3 = 玩家丙
seat-4 = 玩家丁
seat-5 = 玩家戊
seat-6 = 玩家己
seat-7 = 玩家庚
seat-8 = 玩家辛
roster = 玩家
member-you = { $name }（你）
member-speaks = 描述者
member-listens = 猜测者
member-left = 已离开
who-somebody = 有人
prompt-wait-for = 请等待{ $name }描述
prompt-wait-clicks = 请等待大家选择
prompt-chosen = 已选好，请等待其他人
prompt-over-group = 大家都已作出选择
prompt-tally = { $count } 人中有 { $right } 人选对
mark-chosen = 已选
place-chosen-by = { $place }，选择者：{ $names }
names = { $names }、{ $name }
awaited-group = 正在等待其他人准备好……
notice-member-away = 有人掉线了。若人数足够，其他人将继续游戏。最多再等
notice-member-idle = 有人没有动静。若人数足够，其他人将继续游戏。最多再等
report-group-title = 要举报某位玩家吗？
report-group-detail = 你将退出研究，按已完成的轮次获得报酬；其他人不会被移出。请写明是哪位玩家。研究者会审核你的举报；如果你没有过错，随后会按“其他人离开”的标准获得报酬。
report-group-confirm = 举报并退出

## Refusals

refused-malformed = 服务器无法识别这个操作，请重试。
refused-empty = 请先输入消息。
refused-too-long = 消息太长，请不要超过 { $limit } 个字符。
refused-too-many = 本轮的消息数量已达上限。
refused-not-allowed = 本局游戏的规则不允许发送这条消息。
refused-too-fast = 发送得太快了，请慢一点。
refused-wrong-round = 那一轮已经结束了。
refused-not-listener = 只有猜测者可以点击。
refused-not-described = 请等描述者发来消息后再点击。
refused-already-clicked = 本轮已经选过颜色了。
refused-already-clicked-picture = 本轮已经选过图片了。
refused-not-playing = 你目前不在游戏中。
refused-not-stored = 服务器暂时无法保存，正在重试……
unsent-message = 你的消息属于之前的一轮，因此没有发送。
unsent-report = 游戏已经结束，你的举报没有发出。你可以通过平台联系研究者。

## What the model says when it listens

model-unsure = 我不太确定是哪一个，能再多说一点吗？
model-undescribed = 目标是什么颜色？
model-torn = 是{ $first }，还是{ $second }？
model-guessing = 我分不出来，只好猜一个。
model-may-guess = 要是还分不出来，我就猜一个。
model-waiting = 不着急，慢慢来。
model-places = 我们看到的颜色位置不一样。它是什么颜色？
model-no-words = 这一个我还不知道怎么说，请你猜一个吧。

## The summary

summary-finished = 游戏结束
summary-stopped = 游戏不得不中止
summary-you-left = 你已离开这局游戏
summary-partner-left = 搭档已离开
summary-score = { $rounds } 轮中猜对 { $right } 轮
summary-colours = 颜色
summary-listener = 猜测者
summary-model = 模型
summary-note = 模型读到的描述与猜测者相同，并选择了它认为最有可能的颜色。
summary-turns-note = 每一列统计的是该玩家负责猜的轮次。
way-again = 再玩一局
way-again-friend = 如果你们都选择再玩一局，不用新链接就能继续一起玩。
summary-block = 组
summary-words = 每轮词数
summary-words-note = 只统计描述者的词数。随着双方形成共同的叫法，大多数搭档用的词会越来越少。
summary-decimal = { $whole }.{ $tenth }
condition-far = 差别大
condition-far-detail = 三种都不同
condition-split = 两近一远
condition-split-detail = 两种相近
condition-close = 差别小
condition-close-detail = 三种都相近

## The pronoun game

pronouns-title = Deixis：代词游戏
pronouns-rules = 阅读一个英语句子和它的译文，选出缺少的法语代词。
pronouns-prompt = 缺少的是哪个代词？
pronouns-english = 英语
pronouns-french = 法语
pronouns-gap = 缺少的代词
pronouns-choose = 你的选择
pronouns-also = 还有哪些也可以？
pronouns-other = 其他词，或不用词
pronouns-confirm = 确认
pronouns-score = 你 { $you } : { $model } 模型
pronouns-same = ✓ 和译者的选择相同
pronouns-differs = 译者选了另一个
pronouns-noted = 答案已保存
pronouns-pronoun = 代词
pronouns-chosen-by = 谁选了它
pronouns-translator = 译者
pronouns-also-yours = 你（也可以）
pronouns-model-written = 本演示中的句子及其译文由模型编写。
pronouns-summary = 与译者选择相同即得一分。其他选择也可能是同样地道的法语。

## A study's steps

continue = 继续
optional = （选填）
step-of = 第 { $step } / { $steps } 步：{ $name }
step-consent = 知情同意
step-instructions = 游戏说明
step-quiz = 小测验
step-vision = 颜色检查
step-game = 游戏
step-survey = 问卷
time-limit = 本页还剩 { $minutes } 分钟
time-limit-near = 请在时限内完成本页，以免退出研究：
bad-link = 链接中缺少你的编号
bad-link-detail = 请从你找到本研究的平台打开，平台会把你的编号加到链接里。如果你正是这样打开的，请告诉研究者链接中没有编号。
repeated-link = 链接中有不止一个编号
repeated-link-detail = 我们无法确定哪个是你的。请从你找到本研究的平台重新打开。如果仍然看到本页，请告诉研究者。
unsigned-link = 请从 Prolific 打开本研究
unsigned-link-detail = 此链接已过期，或并非来自 Prolific。请从你的 Prolific 页面重新打开本研究。如果仍然看到本页，请告诉研究者。
unchecked-link = 暂时无法核验你的链接
unchecked-link-detail = Prolific 没有响应，这不是你的问题。请稍等片刻，再从你的 Prolific 页面重新打开本研究。
no-demo = 本服务器用于开展研究
no-demo-detail = 如需参加，请打开你收到的链接。
paused-title = 本研究已暂停
paused-detail = 目前暂不接收新的参与者。保持本页面打开，研究恢复后会自动继续。这段等待没有报酬。
paused-leave = 不再等待
recover-title = 这个编号已用于本研究
recover-detail = 如需在这里继续，或再次查看结束页面，请输入开始时显示的恢复码。如果找不到恢复码，请回到原来的浏览器，或向研究者索取新的恢复码。
recovery-code = 恢复码
recovery-keep = 如果需要更换浏览器或设备，可以凭这个恢复码继续。请把它记下来：
consent-title = 开始之前
consent-agree = 我同意参加
consent-decline = 我不同意
consent-reconsider = 返回知情同意页
instructions-title = 游戏怎么玩
practice-as-listener = 练习：当猜测者
practice-as-speaker = 练习：当描述者
practice-listen = 请阅读消息，然后点击它所描述的颜色。
practice-listen-picture = 请阅读消息，然后点击它所描述的图片。
practice-description = 深蓝色的那个
practice-description-picture = 有三个角的那个
practice-again = ✗ 不是这个，请再试一次。
practice-speak = 带框的是目标。请描述它，并发送消息。
practice-done = ✓ 就是这样。接下来就轮到搭档点击了。
practice-done-alone = ✓ 就是这样。
practice-first = 请先完成上面两个角色的练习（先当猜测者），再继续。
practice-needed = 请先完成上面的练习，再继续。
quiz-title = 几个小问题
quiz-detail = 需要全部答对。你有 { $tries } 次机会。
quiz-again = 至少有一题答错了，请重新阅读说明。还剩 { $tries } 次机会。
quiz-instructions = 游戏说明
quiz-pictured = 请回答图片中的问题。
quiz-picture = 以图片形式显示的一道中文题
vision-title = 屏幕与色觉检查
vision-detail = 请关闭夜间模式和色彩滤镜。请在每组中点击与众不同的那一块：各块明暗不一，通常有一块的色调不同。如果看起来都一样，请猜一个。
vision-trial = 第 { $trial } / { $trials } 组
vision-patch = 第 { $number } 块
vision-note = 你的回答会被记录，但不影响报酬，也不影响能否参加。这不是医学检查。
waiting-title = 正在等待游戏
waiting-detail = 请保持本页面打开。如果你切换了标签页，我们会用提示音和标签页标题提醒你。如果游戏没能开始，你的排队位置会保留。
waiting-requeued = 这局游戏提前结束了。已完成轮次的报酬会保留，你将优先进入新的一局。
waiting-limit = 你最多只需再等这么久。
waiting-missing = 还差 { $count } 位玩家。
between-title = 正在等待下一局
between-new-partner = 下一局你将有一位新搭档。
between-detail = 等这一局的玩家都到齐，游戏会自动开始。请保持本页面打开。如果你切换了标签页，我们会用提示音和标签页标题提醒你。
between-paid = 这段等待与第一局之前的等待按同样的方式计酬。
called-title = 游戏已就绪
called-detail = 请在倒计时结束前点击“开始”。
called-start = 开始
called-answered = 正在等待游戏开始……
missed-title = 你还在吗？
missed-detail = 刚才游戏已就绪，但你没有开始。请告诉我们你已回来，以便重新排队。
missed-here = 我在
survey-title = 最后几个问题
survey-no-answer = 不回答
survey-detail = 游戏结束了。这里的回答不影响你的报酬。
survey-partner-left = 搭档已离开，游戏提前结束了。无论你如何回答，已完成的部分都会得到报酬。
quit = 退出
quit-title = 要退出本研究吗？
quit-detail = 退出后无法重新加入。已完成轮次和等待时间的报酬会保留。
quit-confirm = 退出研究
report = 举报
report-title = 要举报搭档吗？
report-detail = 你们双方的游戏都会结束，各自按已完成的轮次获得报酬。研究者会审核你的举报；没有过错的一方随后会按“搭档离开”的标准获得报酬。
report-reason = 发生了什么？
report-reason-missing = 请说明发生了什么，以便研究者判断。
report-confirm = 举报对方
refused-wrong-step = 这一步已经完成，或尚未开放。
refused-wrong-code = 恢复码与这个编号不符。

## A study's endings

exit-completed = 谢谢你！
exit-completed-detail = 你已完成本研究。
exit-partner-left = 搭档已不在游戏中
exit-partner-left-detail = 这不是你的错，你已完成的部分仍然有效。
exit-never-matched = 没能为你找到搭档
exit-never-matched-detail = 很抱歉。等待已结束，这里不需要再做什么了。
exit-left-early = 你已退出本研究
exit-left-early-detail = 感谢你付出的时间。
exit-timed-out = 你离开得太久了
exit-timed-out-detail = 我们没有及时收到你的回应，你的参与已经结束。
exit-reported = 搭档举报了这局游戏
exit-reported-detail = 你们双方的游戏都已结束。举报本身并不表示任何一方有过错。
exit-report-made = 你的举报已送达
exit-report-made-detail = 谢谢你告诉我们。你们双方的游戏都已结束。
exit-review = 研究者会审核这条举报。目前双方都按已完成的轮次获得报酬；审核后，没有过错的一方会按“搭档离开”的标准获得报酬。稍后重新打开本页即可查看结果。
exit-report-ruled = 举报已审核
exit-report-ruled-detail = 研究者决定维持这一结果，按已完成的轮次支付报酬。你可以通过平台联系研究者。
exit-report-upheld = 研究者认定你没有过错
exit-report-upheld-detail = 你会按“搭档离开”的标准获得报酬。
exit-failed-quiz = 未通过小测验
exit-failed-quiz-detail = 机会已经用完，无法继续。如果平台有要求，请退回任务；这不算被拒绝。
exit-no-consent = 你选择了不参加
exit-no-consent-detail = 我们没有保存你的任何信息。如果平台有要求，请退回任务。
exit-study-full = 本研究目前没有名额
exit-study-full-detail = 很抱歉。我们没有保存你的任何信息。你可以稍后刷新本页，看看是否有名额空出。如果不再等待且平台有要求，请退回任务。
exit-barred = 本研究只面向新的参与者
exit-barred-detail = 感谢你的关注。你已经参加过一项相关研究，因此不能参加本研究。这与你的表现无关，本研究也没有保存你的任何信息。如果平台有要求，请退回任务。
exit-technical-failure = 游戏不得不中止
exit-technical-failure-detail = 原因在我们这一方，你已完成的部分仍然有效。
exit-pay = 你一共获得 { $pay }，可能分几笔发放。
exit-pay-so-far = 你目前已获得 { $pay }。
exit-link = 返回研究平台
exit-no-link = 现在可以关闭本页面了。
exit-repeat = 再参加一次
debrief-people = 你的搭档是一位真人。
debrief-model = 你的搭档是一个计算机程序，它是用真人之间的游戏记录训练出来的。
debrief-both = 你有一部分是和真人玩的，另一部分是和计算机程序玩的。该程序是用真人之间的游戏记录训练出来的。
debrief-agent = 你的搭档是一个计算机程序。
debrief-both-agent = 你有一部分是和真人玩的，另一部分是和计算机程序玩的。

## Course credit. In a study on SONA, each `KEY-credit` is shown in place of its `KEY`.

paused-detail-credit = 目前暂不接收新的参与者。保持本页面打开，研究恢复后会自动继续。这段等待不计学分。
vision-note-credit = 你的回答会被记录，但不影响学分，也不影响能否参加。这不是医学检查。
waiting-limit-credit = 你最多只需再等这么久。即使没能为你安排游戏，你仍可获得学分。
waiting-requeued-credit = 这局游戏提前结束了。这不影响你的学分，你将优先进入新的一局。
survey-detail-credit = 游戏结束了。这里的回答不影响学分，学分在下一页领取。
survey-partner-left-credit = 搭档已离开，游戏提前结束了。无论你如何回答，都可以在下一页领取学分。
quit-detail-credit = 退出后无法重新加入，也不会自动获得学分。如对学分有疑问，请联系研究者。
report-detail-credit = 你们双方的游戏都会结束。研究者会审核你的举报；没有过错的一方随后会获得学分。
report-group-detail-credit = 你将退出研究；其他人不会被移出。请写明是哪位玩家。研究者会审核你的举报；如果你没有过错，随后会获得学分。
between-paid-credit = 这段等待不影响你的学分。
exit-completed-detail-credit = 你已完成本研究，可以获得学分。请点击下方按钮领取。
exit-partner-left-detail-credit = 这不是你的错，你仍可获得学分。请点击下方按钮领取。
exit-never-matched-detail-credit = 很抱歉。等待已结束，你仍可获得学分。请点击下方按钮领取。
exit-technical-failure-detail-credit = 原因在我们这一方，你仍可获得学分。请点击下方按钮领取。
exit-left-early-detail-credit = 感谢你付出的时间。如对学分有疑问，请联系研究者。
exit-timed-out-detail-credit = 我们没有及时收到你的回应，你的参与已经结束。如对学分有疑问，请联系研究者。
exit-review-credit = 研究者会审核这条举报。审核后，没有过错的一方会像搭档离开时一样获得学分。稍后重新打开本页即可查看结果。
exit-report-ruled-detail-credit = 研究者决定维持这一结果。如对学分有疑问，请联系研究者。
exit-report-upheld-detail-credit = 你可以获得学分。如果尚未领取，请点击下方按钮。
exit-failed-quiz-detail-credit = 机会已经用完，无法继续。如对学分有疑问，请联系研究者。
exit-no-consent-detail-credit = 我们没有保存你的任何信息。你可以取消报名，通过其他研究获得学分。
exit-barred-detail-credit = 感谢你的关注。你已经参加过一项相关研究，因此不能参加本研究。这与你的表现无关，本研究也没有保存你的任何信息。你可以取消报名，通过其他研究获得学分。
exit-study-full-detail-credit = 很抱歉。我们没有保存你的任何信息。你可以稍后刷新本页，看看是否有名额空出；也可以取消报名，或向研究者询问学分事宜。

## In a study with groups, partners or parts, each `KEY-groups` is shown in place of its `KEY`. It must suit a pair too.

queue-title-groups = 正在寻找其他玩家
called-answered-groups = 正在等待所有人点击“开始”……
survey-partner-left-groups = 剩下的玩家太少，游戏提前结束了。无论你如何回答，已完成的部分都会得到报酬。
survey-partner-left-credit-groups = 剩下的玩家太少，游戏提前结束了。无论你如何回答，都可以在下一页领取学分。
exit-partner-left-groups = 剩下的玩家太少，游戏无法继续
exit-never-matched-groups = 没能找到足够的玩家
exit-report-made-detail-groups = 谢谢你告诉我们。你在本研究中的参与已结束。
exit-review-groups = 研究者会审核这条举报。目前你按已完成的轮次获得报酬；如果你没有过错，审核后会按“其他人离开”的标准获得报酬。稍后重新打开本页即可查看结果。
exit-review-credit-groups = 研究者会审核这条举报。如果你没有过错，审核后会获得学分。稍后重新打开本页即可查看结果。
exit-report-upheld-detail-groups = 你会按“其他人离开”的标准获得报酬。
debrief-people-groups = 和你一起玩的都是真人。
debrief-model-groups = 和你一起玩的是一个计算机程序，它是用真人之间的游戏记录训练出来的。
debrief-both-groups = 和你一起玩的既有真人，也有计算机程序。该程序是用真人之间的游戏记录训练出来的。
debrief-agent-groups = 和你一起玩的是一个计算机程序。
debrief-both-agent-groups = 和你一起玩的既有真人，也有计算机程序。

## A study's default texts. Keys that start with `study-` stay on the server.

study-consent =
    我们邀请你参加一项关于人们如何描述颜色的研究。你将通过文字聊天和一位搭档玩一个小游戏，然后回答几个问题。

    我们会记录你的消息、点击及其时间，是否粘贴文字或离开页面，所用设备的类型，一项简短的色觉检查，以及你的回答。这些内容可能会以化名形式公开，用于研究。你的平台编号只用于支付报酬和防止重复参加。请勿在聊天中透露个人信息。

    参加完全出于自愿。据我们所知，其风险不高于日常的网上聊天。你可以随时退出。如有疑问或希望删除你的数据，请通过你找到本研究的平台联系研究者。

    点击同意即表示你确认已年满 18 岁。
study-consent-credit =
    我们邀请你参加一项关于人们如何描述颜色的研究。你将通过文字聊天和一位搭档玩一个小游戏，然后回答几个问题。

    我们会记录你的消息、点击及其时间，是否粘贴文字或离开页面，所用设备的类型，一项简短的色觉检查，以及你的回答。这些内容可能会以化名形式公开，用于研究。你的平台编号只用于发放学分和防止重复参加。请勿在聊天中透露个人信息。

    参加完全出于自愿。据我们所知，其风险不高于日常的网上聊天。你可以随时退出。如有疑问或希望删除你的数据，请通过你找到本研究的平台联系研究者。

    点击同意即表示你确认已年满 18 岁。
study-consent-model = 你的搭档可能是真人，也可能是计算机程序。我们会在结束时告诉你。
study-consent-chat = 游戏中的消息可能会发送给运行语言模型的外部服务。你的平台 ID 绝不会被发送。我们无法删除该服务保留的内容。
study-consent-base = 完成本研究可获得 { $pay }。如果提前结束，将按已完成的轮次支付。
study-consent-bonus = 每答对一轮另加 { $pay }。
study-consent-waiting = 等待搭档期间，每分钟可获得 { $pay }。
study-consent-credit-terms = 完成本研究即可获得学分。如果并非因你的过错而提前结束，你同样可以获得学分。
study-instructions =
    你将和一位搭档玩 { $rounds } 轮。每一轮，你们会看到同样的三种颜色，但位置不同，所以说“左边那个”是没有用的。

    一人是描述者，能看到目标颜色外面有一个框；另一人是猜测者，看不到这个框。描述者在聊天中描述目标颜色，猜测者点击自己认为对方所指的颜色。点中目标，两人就都成功了。

    双方随时都可以在聊天中发言，请使用中文。猜测者要等描述者发言之后才能点击，每轮只能点一次。
study-roles-fixed = 整局游戏中，你的角色保持不变。
study-roles-swap = 每一轮结束后，双方交换角色。
study-debrief = 本研究想了解：当颜色难以区分时，人们会如何调整自己的描述。
study-debrief-chat = 和你一起玩的有一个语言模型。游戏中的消息已发送给运行该模型的外部服务，其中不含你的平台 ID。
study-true = 对
study-false = 错
study-quiz-target = 只有描述者能看到哪种颜色是目标。
study-quiz-places = 两位玩家看到的颜色位置相同。
study-quiz-chat = 猜测者也可以在聊天中发言。
study-quiz-click = 描述者还没发言，猜测者就可以点击。
# The language check, model-written: a question, the right choice, then wrong ones. Keep lines short.
study-language-1 = 下面哪一样可以喝？ | 豆浆 | 石头 | 梯子 | 雷声
study-language-2 = 哪个词的意思是“很累”？ | 疲惫 | 敏捷 | 高大 | 清脆
study-language-3 = 下面哪一样有羽毛？ | 麻雀 | 水壶 | 狐狸 | 鲤鱼
study-language-4 = 扫地要用什么？ | 扫帚 | 勺子 | 马鞍 | 篱笆
study-language-5 = “浅”的反义词是哪个？ | 深 | 窄 | 旧 | 粗
study-language-6 = 下面哪一样戴在手上？ | 戒指 | 围巾 | 凉鞋 | 头盔
# The survey: a question, then its choices. Keep the choices in this order.
study-survey-partner-human = 你认为你的搭档是真人吗？ | 是 | 不是 | 不确定
study-survey-native = 中文是你的母语吗？ | 是 | 不是
study-survey-french = 你的法语水平如何？ | 母语 | 流利 | 不够流利
study-survey-understood = 你理解游戏说明了吗？ | 理解 | 不理解 | 有些困惑
study-survey-partner = 和搭档配合得怎么样？ | 很好 | 一般 | 不好
study-survey-comments = 还有什么想告诉我们的吗？
study-reference-consent =
    { $company ->
        [alone] 我们邀请你参加一项关于人们如何描述所见事物的研究。你将独自玩一个小游戏，然后回答几个问题。
       *[partner] 我们邀请你参加一项关于人们如何描述所见事物的研究。你将通过文字聊天和一位搭档玩一个小游戏，然后回答几个问题。
    }

    { $check ->
        [colours] 我们会记录你的消息、点击及其时间，是否粘贴文字或离开页面，所用设备的类型，一项简短的色觉检查，以及你的回答。
       *[none] 我们会记录你的消息、点击及其时间，是否粘贴文字或离开页面，所用设备的类型，以及你的回答。
    }这些内容可能会以化名形式公开，用于研究。你的平台编号只用于支付报酬和防止重复参加。请勿填写个人信息。

    { study-reference-voluntary }
study-reference-consent-credit =
    { $company ->
        [alone] 我们邀请你参加一项关于人们如何描述所见事物的研究。你将独自玩一个小游戏，然后回答几个问题。
       *[partner] 我们邀请你参加一项关于人们如何描述所见事物的研究。你将通过文字聊天和一位搭档玩一个小游戏，然后回答几个问题。
    }

    { $check ->
        [colours] 我们会记录你的消息、点击及其时间，是否粘贴文字或离开页面，所用设备的类型，一项简短的色觉检查，以及你的回答。
       *[none] 我们会记录你的消息、点击及其时间，是否粘贴文字或离开页面，所用设备的类型，以及你的回答。
    }这些内容可能会以化名形式公开，用于研究。你的平台编号只用于发放学分和防止重复参加。请勿填写个人信息。

    { study-reference-voluntary }
study-reference-voluntary =
    参加完全出于自愿。据我们所知，其风险不高于日常上网。你可以随时退出。如有疑问或希望删除你的数据，请通过你找到本研究的平台联系研究者。

    点击同意即表示你确认已年满 18 岁。
study-reference-debrief = 本研究想了解：人们如何描述自己看到的事物，别人又如何理解这些描述。
study-roles-swap-each-block = 各轮分为若干组，每组结束后双方交换角色。
study-say-rounds = 你将玩 { $count } 轮。
study-say-rounds-most = 你最多将玩 { $count } 轮。
study-say-partner =
    { $things ->
        [colours] 每一轮，你和一位搭档会看到同样的颜色。
        [both] 每一轮，你和一位搭档会看到同样的图片和颜色。
       *[pictures] 每一轮，你和一位搭档会看到同样的图片。
    }
study-say-places-differ = 它们在各人屏幕上的位置不同，所以说“左边那个”是没有用的。
study-say-places-same = 它们在各人屏幕上的位置相同。
study-say-roles = 一人是描述者，能看到目标外面有一个框；另一人是猜测者，看不到这个框。描述者在聊天中描述目标，猜测者点击自己认为对方所指的那一个。点中目标，两人就都成功了。
study-say-speaker-free = 描述者可以随时发言。
study-say-speaker-one = 描述者每轮只能发一条消息。
study-say-speaker-replies = 描述者只能从几条固定的消息中选择。
study-say-listener-free = 猜测者也可以随时在聊天中发言。
study-say-listener-one = 猜测者每轮可以发一条消息。
study-say-listener-none = 猜测者不能发言。
study-say-listener-replies = 猜测者不能打字，但可以发送几条固定的回复。
study-say-language = 请使用中文。
study-say-click = 描述者发言之后，猜测者才能点击，每轮只能点击一次。
study-say-clock = 每轮最长 { $count } 秒。
study-say-speak-clock = 描述必须在 { $count } 秒内发出。
study-say-run-out = 如果时间用完，游戏会进入下一轮。
study-say-feedback = 每轮结束后，你会看到目标是哪一个，以及选中的是哪一个。
study-say-feedback-own = 每轮结束后，点击的一方只会知道自己是否选对。
study-say-feedback-none = 你不会得知每一轮的结果。
study-say-recording =
    { $things ->
        [colours] 每一轮会显示一些颜色，以及事先写好的对其中一个的描述。请点击你认为所指的那一个。每轮只能点击一次，也没有人会回答提问。
        [both] 每一轮会显示一些图片和颜色，以及事先写好的对其中一个的描述。请点击你认为所指的那一个。每轮只能点击一次，也没有人会回答提问。
       *[pictures] 每一轮会显示一些图片，以及事先写好的对其中一个的描述。请点击你认为所指的那一个。每轮只能点击一次，也没有人会回答提问。
    }
study-say-name =
    { $things ->
        [colours] 每一轮会显示一种颜色。请写下你会怎么称呼它。
        [both] 每一轮会显示一张图片或一种颜色。请写下你会怎么称呼它。
       *[pictures] 每一轮会显示一张图片。请写下你会怎么称呼它。
    }
study-say-describe =
    { $things ->
        [colours] 每一轮会显示一些颜色，目标外面有一个框。请描述目标，让别人能够把它挑出来。
        [both] 每一轮会显示一些图片和颜色，目标外面有一个框。请描述目标，让别人能够把它挑出来。
       *[pictures] 每一轮会显示一些图片，目标外面有一个框。请描述目标，让别人能够把它挑出来。
    }
study-say-alone = 你独自进行游戏，没有人会回复。发出消息后，本轮即结束。
study-say-group = 你所在的小组共有 { $count } 人。
study-say-group-sees =
    { $things ->
        [colours] 每一轮，大家看到的颜色都相同。
        [both] 每一轮，大家看到的图片和颜色都相同。
       *[pictures] 每一轮，大家看到的图片都相同。
    }
study-say-group-roles = 一人是描述者，能看到目标外面有一个框；其他人是猜测者，看不到这个框。描述者在聊天中描述目标，每位猜测者各自点击自己认为所指的那一个，别人看不到。猜测者选对即得分，描述者按选对的猜测者所占比例得分。
study-roles-group-fixed = 描述者保持不变，除非其离开。
study-roles-group-swap = 每一轮结束后，轮到下一位描述。
study-roles-group-swap-each-block = 各轮分为若干组，每组结束后轮到下一位描述。
study-say-parts = 本研究共有 { $count } 个部分，每个部分开始前都有各自的说明。
study-say-partners = 你将先后与 { $count } 位搭档进行游戏。如果下一位搭档还在游戏中，你需要稍等。
study-say-new-partner = **你现在有了一位新搭档**。对方没有看过你写给别人的内容。
study-say-more = 其余规则会在游戏开始前告诉你。
study-quiz-reference-target = 只有描述者能看到哪一个是目标。
study-quiz-reference-places = 每位玩家看到的每样东西位置都相同。
study-quiz-one-message = 描述者每轮只能发一条消息。
study-quiz-run-out = 如果某一轮的时间用完，整局游戏就会结束。
study-quiz-one-click = 我每轮只能点击一次。
study-quiz-ask = 写下描述的人可以回答我的提问。
study-quiz-message-ends = 发出消息后，本轮就结束了。
study-quiz-answered = 会有搭档回复我的消息。
study-quiz-leave = 我可以随时退出本研究。
study-pronouns-consent =
    我们邀请你参加一项关于代词翻译的研究。你将阅读英语句子及其法语译文，选出缺少的词，然后回答几个问题。你需要熟练掌握法语。

    我们会记录你的选择及其时间、你是否离开页面、所用设备的类型以及你的回答。这些数据可能以化名形式公开，供研究使用。你的平台编号仅用于支付报酬和防止重复参加。

    参加完全自愿，据我们所知没有任何风险。你可以随时退出。如有疑问或希望删除数据，请通过你找到本研究的平台联系研究者。

    点击同意即表示你已年满 18 岁。
study-pronouns-consent-credit =
    我们邀请你参加一项关于代词翻译的研究。你将阅读英语句子及其法语译文，选出缺少的词，然后回答几个问题。你需要熟练掌握法语。

    我们会记录你的选择及其时间、你是否离开页面、所用设备的类型以及你的回答。这些数据可能以化名形式公开，供研究使用。你的平台编号仅用于发放学分和防止重复参加。

    参加完全自愿，据我们所知没有任何风险。你可以随时退出。如有疑问或希望删除数据，请通过你找到本研究的平台联系研究者。

    点击同意即表示你已年满 18 岁。
study-pronouns-instructions =
    你将看到 { $rounds } 个英语句子，每句都附有它的前一句。句中标出了一个“it”或“they”，法语译文在相应位置留有空格。

    请选出最合适的代词。如果都不合适，或者不需要任何词，请选“其他词，或不用词”。然后勾选意思相同、同样是地道法语的其他代词。答案确认后不能更改。

    请凭自己的判断作答，不要使用翻译工具。其中有几个简单的句子用于检查注意力。
study-pronouns-debrief = 本研究考察法语使用者接受哪些代词，以便更公正地评价机器翻译。
study-quiz-also = 我可以勾选其他同样合适的代词。
study-quiz-change = 确认之后我还可以更改答案。

## The playground and the stage

way-agent = 或者和 { $name } 轮流玩
way-chat = 和 { $name } 一起玩
way-chat-detail = { $name } 是一个聊天模型。游戏中的消息会发送给运行它的外部服务。
playground = 试验场
playground-detail = 点击颜色即可修改，也可以重新抽取。你描述的那种颜色会保留。
playground-hint = 描述其中一种颜色……
playground-belief = 模型逐词的判断
playground-says = 模型会怎么说
playground-map = 这句话指向哪些颜色
playground-map-detail = 横向是色相，越往下饱和度越低。圆点越大，模型越可能用这句话描述该颜色。
playground-untrained = 模型学习的游戏里只有亮度为 50% 的颜色。这里至少有一种更亮或更暗，所以它的回答不那么可靠。
playground-speaker = 描述者
playground-listener = 听者
playground-ask = 可以提一个问题……
playground-answer = 回答或补充……
playground-offline = 服务器没有响应。你写的内容已保留，恢复后会显示结果。
stage-welcome = 观众对战模型
stage-score = 观众 { $room } : { $model } 模型
stage-you = { $name }：猜对 { $wins } 次
stage-join = 加入游戏
stage-nickname = 你的昵称
stage-enter = 加入
stage-wait = 已加入，请看大屏幕。
stage-removed = 主持人已将你移出
stage-vote = 说的是哪种颜色？请用手机投票。
stage-your-vote = 你的选择
stage-voted = 已有 { $voted } 人投票
stage-votes = 观众的投票
stage-reveal = 答案
stage-volunteer = 我想当描述者
stage-volunteered = ✓ 已报名当描述者
stage-model-speaks = 模型来描述
stage-guest-speaks = { $name } 来描述
stage-show = 揭晓
stage-finish = 结束
stage-room-wins = 观众获胜！
stage-model-wins = 模型获胜
stage-draw = 平局
stage-guests = 现场 { $guests } 人
stage-remove = 移出 { $name }
stage-local = 手机无法访问这个地址。请用 --listen 0.0.0.0:3000 启动 Deixis，并通过本机在手机所在网络中的地址打开本页，例如 http://192.168.1.20:3000/admin。之后这里会显示二维码。
stage-bad-name = 昵称需为 1 到 20 个字符。
stage-name-taken = 这个昵称已有人使用，请换一个。
stage-full = 人数已满。
stage-not-now = 现在还不能这样做。
stage-gave-way = 聊天模型暂时无法使用，改由内置模型继续。
stage-failed = 服务器未能完成操作，请重试。
stage-colours-rules = 三种颜色中有一种会被描述。大家投票选出说的是哪一种，模型也会猜。
stage-figures-rules = 同样的几个奇特图形会反复出现。每轮描述其中一个，大家投票选出说的是哪一个。
stage-learns = 模型看不到图形，只能学习大家对它们的叫法。
stage-spoken = 描述使用的语言：{ $language }
stage-keys = 翻页笔或键盘：→ 或空格继续，← 撤销，B 黑屏，F 全屏。
stage-round = 第 { $round } 轮
stage-vote-figure = 说的是哪个图形？请用手机投票。
stage-speaker-gone = 本轮的描述者已不在场
stage-volunteers = { $count } 人报名描述
stage-no-volunteer = 等待有人报名
stage-pass-over = 再按一次，跳过{ $name }。
stage-point = ✓ 得一分
stage-tie = ✗ 并列，不得分
stage-no-point = ✗ 不得分
stage-words = 词数
stage-called = 它的历次叫法
stage-block = 第 { $block } 遍
stage-room = 观众
stage-on-target = 选中目标
stage-leaders = 现场排名
stage-wins = 猜对 { $wins } 次
stage-rank = 你是第 { $rank } 名
stage-shared = { $count } 人并列
stage-new-colours = 再来一局：颜色
stage-new-figures = 再来一局：图形
stage-undo-begin = 撤销本轮
stage-undo-reveal = 撤销揭晓
stage-undo-remove = 撤销移出
stage-undo-finish = 返回游戏
stage-undo-restart = 返回上一局
stage-join-first = 请先用昵称加入。
stage-already-in = 你已经用另一个昵称加入了。
stage-no-round = 还没有开始任何一轮。
stage-over = 本局已经结束。
stage-too-late = 那一轮已经结束，你的投票没有计入。
stage-not-described = 还没有人给出描述。
stage-speaker-votes = 描述者不能投票。
stage-not-speaker = 只有本轮的描述者可以发言。
stage-no-such-place = 没有这个选项。
stage-vote-stands = 答案已经揭晓过，你的投票不能再改。
stage-moved-on = 画面已经更新，刚才的操作没有生效。
stage-guest-gone = 这位观众已不在场。
stage-thinking = 模型还在思考，请稍后再试。
stage-no-words = 模型不会说这种语言，请让观众来描述。
stage-cannot-see = 这个聊天模型看不到图形。
stage-nothing-to-undo = 没有可以撤销的操作了。
